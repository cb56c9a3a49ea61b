#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Townsfolk.Native;

namespace Townsfolk
{
    /// <summary>Checked content: facts, verbs, plans, quests, cast and lines. Any number of worlds can share one.</summary>
    public sealed class Pack : IDisposable
    {
        internal readonly Handle Handle;

        private Pack(int status, ulong number)
        {
            Check(status);
            Handle = new Handle(number, world: false);
        }

        /// <summary>A pack that ships with townsfolk, such as "standard" or "village".</summary>
        public static Pack Builtin(string name) => new Pack(tf_pack_builtin(Text(name), out var pack), pack);

        /// <summary>Reads a pack folder, a single .toml file or a POSH .lap plan.</summary>
        public static Pack Load(string path) => new Pack(tf_pack_load(Text(path), out var pack), pack);

        /// <summary>Compiles a pack from the text of its one file.</summary>
        public static Pack Parse(string toml) =>
            FromFiles(new Dictionary<string, byte[]> { ["pack.toml"] = Encoding.UTF8.GetBytes(toml) });

        /// <summary>Compiles a pack from paths and contents, for games that keep files in their own archives.</summary>
        public static Pack FromFiles(IReadOnlyDictionary<string, byte[]> files)
        {
            var pins = new List<GCHandle>();
            IntPtr Pin(byte[] bytes)
            {
                pins.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pins[pins.Count - 1].AddrOfPinnedObject();
            }
            try
            {
                var all = files.Select(file => new File { Path = Pin(Text(file.Key)), Data = Pin(file.Value), Size = (nuint)file.Value.Length }).ToArray();
                return new Pack(tf_pack_from_files(all, (nuint)all.Length, out var pack), pack);
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <summary>Compiles a bundle from <see cref="ToBytes"/>.</summary>
        public static Pack FromBytes(ReadOnlySpan<byte> bundle) =>
            new Pack(tf_pack_from_bytes(ref First(bundle), (nuint)bundle.Length, out var pack), pack);

        /// <summary>Its text, and that of the packs it builds on, as one bundle.</summary>
        public byte[] ToBytes()
        {
            Handle.Check(tf_pack_to_bytes(Handle.Number, out var bundle));
            return Take(bundle);
        }

        /// <summary>Frees it. Worlds that run it go on working.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
