using System.Runtime.CompilerServices;

// The session is an assembly of its own, as only it needs a JSON library.
[assembly: InternalsVisibleTo("Fuda.Session")]
