//! `fuda-declare OUTPUT SOURCE...`: run it through `ffi/csharp/declare.sh`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let output = arguments.next().ok_or("name the output and the sources")?;
    arguments
        .fold(
            csbindgen::Builder::default(),
            csbindgen::Builder::input_extern_file,
        )
        .csharp_namespace("Fuda.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("fuda_ffi")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        // IL2CPP calls back through delegates only.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("FUDA_"))
        .always_included_types([
            "FudaUndoPolicy",
            "FudaKind",
            "FudaAnswerKind",
            "FudaChainPart",
            "FudaWatch",
        ])
        .generate_csharp_file(output)
}
