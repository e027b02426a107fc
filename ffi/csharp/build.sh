#!/usr/bin/env bash
# Compiles the package's assemblies as Unity would (C# 9, .NET Standard 2.1), its samples and its tests,
# into the folder given. Run it from the repository's root; sourced, it leaves `dotnet` on the PATH.
set -euo pipefail
source .ci/lib.sh
# Later SDKs do not carry .NET Standard's reference assemblies.
need_conda dotnet-sdk=8
export DOTNET_ROOT=$CONDA_PACKAGE_DIR/lib/dotnet DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export PATH=$DOTNET_ROOT:$PATH
out=${1:?name a folder}
mkdir -p "$out"
standard=$DOTNET_ROOT/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1
# Json.NET 13, as in Unity's package. This build of it runs under both Mono and .NET.
cp "$DOTNET_ROOT"/sdk/*/Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll "$out"

# assembly FILE [FLAG or SOURCE]...
assembly() {
    local file=$1
    shift
    echo "--- compiling $file" >&2
    dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -deterministic -optimize \
        -langversion:9 -warn:5 -warnaserror -target:"$([[ $file == *.exe ]] && echo exe || echo library)" \
        -r:"$standard/netstandard.dll" -out:"$out/$file" "$@"
    if [[ $file == *.exe ]]; then
        echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
            >"$out/${file%.exe}.runtimeconfig.json"
    fi
}

package=ffi/unity
runtime=(-unsafe "$package"/Runtime/*.cs "$package"/Runtime/Interop/*.cs)
assembly Fuda.dll -doc:"$out/Fuda.xml" "${runtime[@]}"
assembly Fuda.iOS.dll -define:UNITY_IOS "${runtime[@]}"
assembly Fuda.Session.dll -doc:"$out/Fuda.Session.xml" -unsafe -r:"$out"/{Fuda,Newtonsoft.Json}.dll \
    -r:"$standard"/{mscorlib,System,System.Core}.dll "$package"/Session/*.cs "$package"/Session/Protocol/*.cs
assembly UnityStubs.dll ffi/csharp/stubs/*.cs
fuda=(-r:"$out/Fuda.dll")
unity=("${fuda[@]}" -r:"$out/Fuda.Session.dll" -r:"$out/UnityStubs.dll")
assembly Fuda.Engine.dll "${unity[@]}" "$package"/Engine/*.cs
unity+=(-r:"$out/Fuda.Engine.dll")
assembly Fuda.Editor.dll "${unity[@]}" "$package"/Editor/*.cs
assembly deck_builder.exe "${fuda[@]}" ffi/csharp/deck_builder.cs "$package"/Samples~/DeckBuilder/{Delve,CardSheet}.cs
assembly tests.exe "${unity[@]}" ffi/csharp/tests/*.cs "$package"/Samples~/*/*.cs
assembly room_client.exe -r:"$out"/{Fuda,Fuda.Session,Newtonsoft.Json}.dll -r:"$standard"/{mscorlib,System,System.Core}.dll \
    ffi/csharp/room_client.cs
