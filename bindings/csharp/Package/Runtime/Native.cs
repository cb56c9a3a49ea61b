#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Townsfolk
{
    /// <summary>The functions of townsfolk.h.</summary>
    internal static unsafe class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "townsfolk_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Buffer
        {
            public byte* Data;
            public nuint Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct File
        {
            public IntPtr Path, Data;
            public nuint Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Step
        {
            public nuint CancelCount;
            public void* Cancels, Cancelled;
            public nuint StartCount;
            public void* Tickets, Who, Verbs, Resumed, Arguments;
            public nuint NewsCount;
        }

        internal static void Check(int status)
        {
            if (status != 0) throw new TownsfolkException((ErrorKind)status, Marshal.PtrToStringUTF8(tf_last_error()));
        }

        internal static byte[] Text(string text) =>
            (text ?? throw new ArgumentNullException(nameof(text))).IndexOf('\0') < 0
                ? Encoding.UTF8.GetBytes(text + "\0")
                : throw new ArgumentException("A name or path cannot hold a NUL.");

        /// <summary>Copies a buffer and frees it.</summary>
        internal static byte[] Take(Buffer buffer)
        {
            try
            {
                return new ReadOnlySpan<byte>(buffer.Data, checked((int)buffer.Size)).ToArray();
            }
            finally
            {
                tf_buffer_free(ref buffer);
            }
        }

        /// <summary>The start of a span. The marshaller pins what is passed by reference.</summary>
        internal static ref byte First<T>(ReadOnlySpan<T> span) where T : struct =>
            ref MemoryMarshal.GetReference(MemoryMarshal.AsBytes(span));

        [DllImport(Library, CallingConvention = C)] private static extern IntPtr tf_last_error();
        [DllImport(Library, CallingConvention = C)] private static extern void tf_buffer_free(ref Buffer buffer);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_builtin(byte[] name, out ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_load(byte[] path, out ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_from_files(File[] files, nuint count, out ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_from_bytes(ref byte bundle, nuint size, out ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_to_bytes(ulong pack, out Buffer bundle);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_pack_free(ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_world_new(ulong pack, ulong seed, out ulong world);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_world_free(ulong world);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_save(ulong world, ref byte attachment, nuint size, out Buffer save);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_load(ulong pack, ref byte save, nuint size, out ulong world);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_restore(ulong pack, ref byte save, nuint size, out ulong world);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_attachment_of(ref byte save, nuint size, out Buffer attachment);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_switch_pack(ulong world, ulong pack);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_recording(ulong world, out Buffer recording);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_replay(ref byte recording, nuint size, ulong calls, out ulong world);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_call(ulong world, byte[] name, byte[] arguments, out Buffer reply);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_call_text(ulong world, byte[] name, byte[] arguments, out Buffer reply);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_call_number(ulong world, byte[] name, byte[] arguments, out double reply);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_call_flag(ulong world, byte[] name, byte[] arguments, out byte reply);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_call_id(ulong world, byte[] name, byte[] arguments, out ulong reply);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_step(ulong world, ulong now, out Step step);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_verb_index(ulong world, byte[] name, out int verb);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_finish_all(ulong world, ref byte tickets, nuint count, out nuint heeded);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_set_places(ulong world, ref byte who, ref byte places, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_set_numbers(ulong world, byte[] fact, ref byte subjects, ref byte values, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_set_ids(ulong world, byte[] fact, ref byte subjects, ref byte values, nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern int tf_tell_all(ulong world, ref byte tellers, ref byte listeners, nuint count, out nuint learned);
    }

    /// <summary>Owns a pack or a world, and frees it when disposed or collected.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly bool world;

        // Handles count up from 1, so they fit a 32-bit pointer too.
        internal Handle(ulong number, bool world) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.world = world;
            SetHandle((IntPtr)(long)number);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal ulong Number => IsClosed ? throw new ObjectDisposedException(world ? nameof(World) : nameof(Pack)) : (ulong)handle;

        /// <summary>Ends a call that used <see cref="Number"/>, and keeps the handle alive until then.</summary>
        internal void Check(int status)
        {
            GC.KeepAlive(this);
            Native.Check(status);
        }

        protected override bool ReleaseHandle() => (world ? Native.tf_world_free((ulong)handle) : Native.tf_pack_free((ulong)handle)) == 0;
    }
}
