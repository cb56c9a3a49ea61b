#nullable enable
using System;

namespace Townsfolk
{
    /// <summary>The actions of one step, as parallel spans. Handle the cancels first, then the starts.</summary>
    public sealed class Batch
    {
        /// <summary>Nobody, nowhere or no word, where the number of an id would be.</summary>
        public const ulong Nothing = ulong.MaxValue;

        private const int ArgumentsEach = 4;
        private Column<Ticket> cancels, tickets;
        private Column<CharacterId> cancelled, who;
        private Column<int> verbs;
        private Column<bool> resumed;
        private Column<ulong> arguments;

        internal Batch() { }

        /// <summary>The actions to stop.</summary>
        public ReadOnlySpan<Ticket> Cancels => cancels.Span;

        /// <summary>Whose each of those is.</summary>
        public ReadOnlySpan<CharacterId> Cancelled => cancelled.Span;

        /// <summary>The actions to start.</summary>
        public ReadOnlySpan<Ticket> Tickets => tickets.Span;

        /// <summary>Who acts.</summary>
        public ReadOnlySpan<CharacterId> Who => who.Span;

        /// <summary>What they do: see <see cref="World.VerbIndex"/>.</summary>
        public ReadOnlySpan<int> Verbs => verbs.Span;

        /// <summary>Whether the action was begun before and interrupted.</summary>
        public ReadOnlySpan<bool> Resumed => resumed.Span;

        /// <summary>How many entries <see cref="World.News"/> has.</summary>
        public int NewsCount { get; private set; }

        /// <summary>An argument of a start: an id, 0 or 1 for a flag, a position in <see cref="World.Words"/>, or <see cref="Nothing"/>.</summary>
        public ulong Argument(int start, int position) => arguments.Span.Slice(start * ArgumentsEach, ArgumentsEach)[position];

        /// <summary>An argument that is a number.</summary>
        public float Number(int start, int position) => (float)BitConverter.Int64BitsToDouble((long)Argument(start, position));

        internal unsafe void Fill(in Native.Step step)
        {
            int stops = (int)step.CancelCount, starts = (int)step.StartCount;
            cancels.Copy(step.Cancels, stops);
            cancelled.Copy(step.Cancelled, stops);
            tickets.Copy(step.Tickets, starts);
            who.Copy(step.Who, starts);
            verbs.Copy(step.Verbs, starts);
            resumed.Copy(step.Resumed, starts);
            arguments.Copy(step.Arguments, starts * ArgumentsEach);
            NewsCount = (int)step.NewsCount;
        }

        // A copy, so that a span which is kept too long is out of date rather than dangling.
        private struct Column<T> where T : unmanaged
        {
            private T[]? items;
            private int count;

            public ReadOnlySpan<T> Span => new ReadOnlySpan<T>(items, 0, count);

            public unsafe void Copy(void* source, int length)
            {
                if (items == null || items.Length < length) items = new T[length * 2];
                new ReadOnlySpan<T>(source, length).CopyTo(items);
                count = length;
            }
        }
    }
}
