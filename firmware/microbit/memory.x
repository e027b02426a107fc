/* The chip has 256K of flash. `every-call`, which is linked but never run, needs more. */
/* The nRF51822 of the first micro:bit. The stack is lowest, so that an overflow is a fault. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 512K
    STACK : ORIGIN = 0x20000000, LENGTH = 16K - 64
    RAM : ORIGIN = 0x20000000 + 16K - 64, LENGTH = 64
}
_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
