using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Fuda.Interop
{
    /// <summary>
    /// Memory that is lent to the library. It is freed once it has been disposed or collected, no call
    /// is using it, and every block that was made from it has gone.
    /// </summary>
    internal sealed unsafe class Block : SafeHandle
    {
        private readonly string owner;
        private readonly Block parent;
        private readonly Action<IntPtr> close;
        private List<(object Target, GCHandle Handle)> kept;
        private volatile bool isDisposed;

        /// <summary>An object that the library has allocated itself needs no memory here, and a way to <paramref name="close"/> it.</summary>
        public Block(string owner, nuint size, Block parent = null, Action<IntPtr> close = null) : base(IntPtr.Zero, true)
        {
            Library.Require();
            (this.owner, Size, this.close) = (owner, size, close);
            SetHandle(Marshal.AllocHGlobal((IntPtr)(nint)Math.Max(size, 8)));
            var isHeld = false;
            parent?.DangerousAddRef(ref isHeld);
            this.parent = parent;
        }

        public nuint Size { get; }
        public void* Memory => (void*)handle;
        /// <summary>What the library has made in the memory.</summary>
        public void* Object { get; set; }
        public override bool IsInvalid => handle == IntPtr.Zero;

        public Lease Lease() => isDisposed ? throw new ObjectDisposedException(owner) : new Lease(this);

        /// <summary>Takes the result of making an object here, and frees the memory if that failed.</summary>
        public Block Made(FudaStatus status, void** made, FudaError* error = null)
        {
            if (status != FudaStatus.FudaOk) Dispose();
            status.Check(error);
            Object = *made;
            return this;
        }

        /// <summary>
        /// A user pointer that lives as long as the block. It is weak, because a body that refers to
        /// its own rules must not keep them from being collected.
        /// </summary>
        public void* Keep(object target)
        {
            var weak = GCHandle.Alloc(target, GCHandleType.Weak);
            (kept ??= new List<(object, GCHandle)>()).Add((target, weak));
            return (void*)GCHandle.ToIntPtr(weak);
        }

        protected override void Dispose(bool disposing)
        {
            if (isDisposed) return;
            isDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            close?.Invoke((IntPtr)Object);
            Marshal.FreeHGlobal(handle);
            kept?.ForEach(item => item.Handle.Free());
            parent?.DangerousRelease();
            return true;
        }
    }

    /// <summary>Keeps a block alive for the length of a call, whatever a callback or the collector does.</summary>
    internal readonly unsafe ref struct Lease
    {
        private readonly Block block;

        public Lease(Block block)
        {
            var isHeld = false;
            block.DangerousAddRef(ref isHeld);
            this.block = block;
        }

        public FudaRules* Rules => (FudaRules*)block.Object;
        public FudaSetup* Setup => (FudaSetup*)block.Object;
        public FudaGame* Game => (FudaGame*)block.Object;
        public FudaSession* Session => (FudaSession*)block.Object;
        public FudaBot* Bot => (FudaBot*)block.Object;
        public FudaDeck* Deck => (FudaDeck*)block.Object;
        public FudaRng* Rng => (FudaRng*)block.Memory;

        public void Dispose() => block?.DangerousRelease();
    }

    /// <summary>Room for one call's list, which may be too long for the stack and must make no garbage.</summary>
    internal readonly unsafe ref struct Scratch
    {
        public readonly void* Memory;

        public Scratch(nuint count, int itemSize) =>
            Memory = (void*)Marshal.AllocHGlobal(checked((int)count * itemSize + 1));

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Memory);
    }
}
