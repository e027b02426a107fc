using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Fuda.Interop
{
    /// <summary>A key as a C string on the stack.</summary>
    internal unsafe struct CKey
    {
        private const int Room = 1024;
        public fixed byte Bytes[Room];

        public CKey(string key)
        {
            if (Marshalling.Whole(key).Length > Room / 3 && Encoding.UTF8.GetByteCount(key) >= Room)
                throw new ArgumentException($"A key cannot be longer than {Room - 1} bytes.", nameof(key));
            fixed (char* chars = key)
            fixed (byte* bytes = Bytes)
                bytes[Encoding.UTF8.GetBytes(chars, key.Length, bytes, Room - 1)] = 0;
        }
    }

    /// <summary>C strings that last until it is disposed, for a struct that points to many.</summary>
    internal sealed unsafe class CStrings : IDisposable
    {
        private readonly List<IntPtr> owned = new();

        public void* Allocate(int count, int itemSize)
        {
            var size = checked(count * itemSize + 1);
            owned.Add(Marshal.AllocHGlobal(size));
            new Span<byte>((void*)owned[^1], size).Clear();
            return (void*)owned[^1];
        }

        public byte* Copy(byte[] bytes)
        {
            var copy = (byte*)Allocate(bytes.Length, 1);
            bytes.CopyTo(new Span<byte>(copy, bytes.Length));
            return copy;
        }

        public byte* Of(string text) => text == null ? null : Copy(Encoding.UTF8.GetBytes(Marshalling.Whole(text)));

        public byte** Of(IReadOnlyList<string> texts)
        {
            var all = (byte**)Allocate(texts.Count, sizeof(byte*));
            for (var i = 0; i < texts.Count; i++) all[i] = Of(texts[i]);
            return all;
        }

        public void Dispose() => owned.ForEach(Marshal.FreeHGlobal);
    }

    internal static unsafe class Marshalling
    {
        public const int None = -1;

        /// <summary>A call that writes into a buffer, or with none only measures.</summary>
        public delegate FudaStatus Writer(byte* buffer, nuint capacity, nuint* size, FudaError* error);

        public static void Check(this FudaStatus status, FudaError* error = null)
        {
            if (status != FudaStatus.FudaOk) throw Failure(status, error);
        }

        /// <summary>For a call that takes a key and gives no account of its own.</summary>
        public static void Check(this FudaStatus status, string key)
        {
            if (status != FudaStatus.FudaOk)
                throw new FudaException((Status)status, $"`{key}`: {Decode(Native.fuda_status_message((int)status))}");
        }

        public static FudaException Failure(FudaStatus status, FudaError* error)
        {
            var isTold = error != null && error->status == status;
            var message = Decode(isTold ? error->message : Native.fuda_status_message((int)status));
            if (!isTold || error->fault == None) return new FudaException((Status)status, message, Callbacks.TakeThrown());
            return new FaultException(message, error->fault, Decode(error->rule), Decode(error->file), error->line, Callbacks.TakeThrown());
        }

        public static string Whole(string key)
        {
            if (key == null) throw new ArgumentNullException(nameof(key));
            return key.IndexOf('\0') < 0 ? key : throw new ArgumentException("A key cannot hold a zero character.", nameof(key));
        }

        public static string Decode(byte* text)
        {
            var length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string Decode(byte* text, nuint length) => Encoding.UTF8.GetString(text, (int)length);

        public static byte[] Bytes(Writer write)
        {
            FudaError error;
            nuint size;
            write(null, 0, &size, &error).Check(&error);
            // Text is followed by a zero.
            using var scratch = new Scratch(size, 1);
            write((byte*)scratch.Memory, size + 1, &size, &error).Check(&error);
            return new Span<byte>(scratch.Memory, (int)size).ToArray();
        }

        public static string Text(Writer write) => Encoding.UTF8.GetString(Bytes(write));

        public static int[] Handles(IReadOnlyList<Card> cards)
        {
            var handles = new int[cards?.Count ?? 0];
            for (var i = 0; i < handles.Length; i++) handles[i] = cards[i].Handle;
            return handles;
        }

        /// <summary>The caller's list, emptied, or else a new one.</summary>
        public static List<T> Reuse<T>(List<T> list)
        {
            list?.Clear();
            return list ?? new List<T>();
        }

        /// <summary>As <c>AddRange</c>, which makes garbage under some runtimes.</summary>
        public static List<T> Fill<T>(List<T> list, IReadOnlyList<T> items)
        {
            for (var i = 0; i < items?.Count; i++) list.Add(items[i]);
            return list;
        }

        /// <summary>What to pin. <c>fixed</c> on the span itself needs a method that some versions of Mono lack.</summary>
        public static ref T Start<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        public static int? Optional(int number) => number == None ? null : number;
        public static int Bit(bool value) => value ? 1 : 0;
    }
}
