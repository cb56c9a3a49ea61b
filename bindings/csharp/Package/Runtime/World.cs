#nullable enable
using System;
using System.Text;
using static Townsfolk.Native;

namespace Townsfolk
{
    // The calls that take or give bytes and arrays. The rest are generated, in World.g.cs.
    public sealed partial class World : IDisposable
    {
        private readonly Handle handle;
        private readonly Batch batch = new Batch();

        /// <summary>An empty world at time 0. The same pack, seed and calls always give the same outputs.</summary>
        public World(Pack pack, ulong seed)
        {
            pack.Handle.Check(tf_world_new(pack.Handle.Number, seed, out var world));
            handle = new Handle(world, world: true);
        }

        private World(ulong world) => handle = new Handle(world, world: true);

        /// <summary>Reads a save. Actions under way start again as resumed, and <see cref="Changes"/> says what an edited pack did.</summary>
        public static World Load(Pack pack, ReadOnlySpan<byte> save)
        {
            pack.Handle.Check(tf_load(pack.Handle.Number, ref First(save), (nuint)save.Length, out var world));
            return new World(world);
        }

        /// <summary>The same, for a game whose own save holds the actions under way: none is started again.</summary>
        public static World Restore(Pack pack, ReadOnlySpan<byte> save)
        {
            pack.Handle.Check(tf_restore(pack.Handle.Number, ref First(save), (nuint)save.Length, out var world));
            return new World(world);
        }

        /// <summary>Reads the game's own bytes from a save.</summary>
        public static byte[] AttachmentOf(ReadOnlySpan<byte> save)
        {
            Check(tf_attachment_of(ref First(save), (nuint)save.Length, out var attachment));
            return Take(attachment);
        }

        /// <summary>The world after so many calls of a recording, or after all, checked against its hash.</summary>
        public static World Replay(ReadOnlySpan<byte> recording, ulong? calls = null)
        {
            Check(tf_replay(ref First(recording), (nuint)recording.Length, calls ?? ulong.MaxValue, out var world));
            return new World(world);
        }

        /// <summary>The whole world as bytes, with any of the game's own. Any moment will do.</summary>
        public byte[] Save(ReadOnlySpan<byte> attachment = default)
        {
            handle.Check(tf_save(handle.Number, ref First(attachment), (nuint)attachment.Length, out var save));
            return Take(save);
        }

        /// <summary>Everything since <see cref="Record"/>, with the pack and the world as it then was.</summary>
        public byte[] Recording()
        {
            handle.Check(tf_recording(handle.Number, out var recording));
            return Take(recording);
        }

        /// <summary>Moves the world onto an edited pack. Look verbs up again afterwards.</summary>
        public Changes SwitchPack(Pack pack)
        {
            handle.Check(tf_switch_pack(handle.Number, pack.Handle.Number));
            GC.KeepAlive(pack);
            return Changes()!;
        }

        /// <summary>Makes any call of the host contract by name, with JSON text in and out.</summary>
        public string Call(string name, string arguments = "") => Encoding.UTF8.GetString(Reply(name, Text(arguments)));

        /// <summary>
        /// <see cref="AdvanceTo"/> for crowds: it makes no garbage, and leaves speech and quest changes to
        /// <see cref="News"/>. Every step returns the same batch, filled again.
        /// </summary>
        public Batch Step(TimeSpan now)
        {
            if (now < TimeSpan.Zero) throw new ArgumentOutOfRangeException(nameof(now));
            // The library's arrays must outlast the copy, whatever other threads do.
            lock (batch)
            {
                handle.Check(tf_step(handle.Number, (ulong)(now.Ticks / TimeSpan.TicksPerMillisecond), out var step));
                batch.Fill(step);
                GC.KeepAlive(handle);
                return batch;
            }
        }

        /// <summary>The number that stands for a verb in a <see cref="Batch"/>.</summary>
        public int VerbIndex(string verb)
        {
            handle.Check(tf_verb_index(handle.Number, Text(verb), out var index));
            return index;
        }

        /// <summary>Says that these actions are done. Returns how many had not ended already.</summary>
        public int FinishAll(ReadOnlySpan<Ticket> tickets)
        {
            handle.Check(tf_finish_all(handle.Number, ref First(tickets), (nuint)tickets.Length, out var heeded));
            return (int)heeded;
        }

        /// <summary>
        /// Says where each character now is; <see cref="Batch.Nothing"/> is between places. Like the other calls
        /// on spans, it stops at the first entry that is refused, and those before it stand.
        /// </summary>
        public void SetPlaces(ReadOnlySpan<CharacterId> who, ReadOnlySpan<PlaceId> places) =>
            handle.Check(tf_set_places(handle.Number, ref First(who), ref First(places), Count(who.Length, places.Length)));

        /// <summary>Sets a fact that is a number, or a flag (0 is false), for many characters, places or items.</summary>
        public void SetNumbers(string fact, ReadOnlySpan<ulong> subjects, ReadOnlySpan<float> values) =>
            handle.Check(tf_set_numbers(handle.Number, Text(fact), ref First(subjects), ref First(values), Count(subjects.Length, values.Length)));

        /// <summary>Sets a fact that is an id, or a position in <see cref="Words"/>, for many characters, places or items.</summary>
        public void SetIds(string fact, ReadOnlySpan<ulong> subjects, ReadOnlySpan<ulong> values) =>
            handle.Check(tf_set_ids(handle.Number, Text(fact), ref First(subjects), ref First(values), Count(subjects.Length, values.Length)));

        /// <summary><see cref="Tell"/> for many pairs. Returns how many listeners learned something.</summary>
        public int TellAll(ReadOnlySpan<CharacterId> tellers, ReadOnlySpan<CharacterId> listeners)
        {
            handle.Check(tf_tell_all(handle.Number, ref First(tellers), ref First(listeners), Count(tellers.Length, listeners.Length), out var learned));
            return (int)learned;
        }

        /// <summary>Frees the world. Any later call throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            lock (batch) handle.Dispose();
        }

        private static nuint Count(int first, int second) =>
            first == second ? (nuint)first : throw new ArgumentException($"The spans have {first} and {second} entries.");

        private byte[] Reply(string name, byte[] arguments)
        {
            handle.Check(tf_call(handle.Number, Text(name), arguments, out var reply));
            return Take(reply);
        }

        private Json Ask(string name, params (string, object?)[] given) => Json.Parse(Reply(name, Arguments.Given(given)));

        // The rest spare a simple reply the cost of the JSON reader.
        private void Do(string name, params (string, object?)[] given) => Reply(name, Arguments.Given(given));

        private string AskText(string name, params (string, object?)[] given)
        {
            handle.Check(tf_call_text(handle.Number, Text(name), Arguments.Given(given), out var reply));
            return Encoding.UTF8.GetString(Take(reply));
        }

        private float AskNumber(string name, params (string, object?)[] given)
        {
            handle.Check(tf_call_number(handle.Number, Text(name), Arguments.Given(given), out var reply));
            return (float)reply;
        }

        private bool AskFlag(string name, params (string, object?)[] given)
        {
            handle.Check(tf_call_flag(handle.Number, Text(name), Arguments.Given(given), out var reply));
            return reply != 0;
        }

        private ulong AskId(string name, params (string, object?)[] given)
        {
            handle.Check(tf_call_id(handle.Number, Text(name), Arguments.Given(given), out var reply));
            return reply;
        }
    }
}
