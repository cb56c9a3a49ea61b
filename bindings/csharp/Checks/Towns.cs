using System;
using System.Diagnostics;
using System.Linq;
using Townsfolk;

/// <summary>The scoreboard's town-10k from C#.</summary>
sealed class Towns
{
    const int Npcs = 10_240, Town = 64, Room = 8, ActionSeconds = 10, Seconds = 300;
    static readonly string[] Notable = { "steal", "snoop", "seize", "heal" };

    readonly World world;
    // Tickets, by the second in ten in which they end.
    readonly Ticket[][] ending = Enumerable.Range(0, ActionSeconds).Select(_ => new Ticket[4 * Npcs]).ToArray();
    readonly int[] endingCount = new int[ActionSeconds];
    int second = 8 * 3600;

    public Towns(string pack)
    {
        world = new World(Pack.Load(pack), 1);
        world.Step(TimeSpan.FromSeconds(second));
        for (uint room = 0; room < Npcs / Room; room++) world.AddPlace(new PlaceId(room), "workshop", region: room * Room / Town);
        for (uint id = 0; id < Npcs; id++)
        {
            var (who, room) = (new CharacterId(id), new PlaceId(id / Room));
            world.Spawn(who, "townsperson", at: room);
            world.SetFacts(who, new Values { ["home"] = room, ["workplace"] = room });
        }
        for (var round = 0; round < 60; round++)
        {
            for (var town = 0; round < 20 && town < Npcs / Town; town++) Happen(town, round, Town);
            Frame();
        }
    }

    /// <summary>CPU nanoseconds per NPC-second, and the state hash at the end.</summary>
    public string Measure()
    {
        var start = Process.GetCurrentProcess().TotalProcessorTime;
        for (var n = 0; n < Seconds; n++) Frame();
        var ns = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds * 1e9 / Npcs / Seconds;
        return FormattableString.Invariant($"{ns:F1} {world.StateHash()}");
    }

    void Happen(int town, int n, int witnesses)
    {
        CharacterId Someone(int k) => new((ulong)(town * Town + k % Town));
        var seenBy = Enumerable.Range(0, witnesses).Select(k => Someone(n + k * (Town / witnesses)));
        world.Report(Notable[n % 4], Someone(n * 11), new Values { ["target"] = Someone(n * 11 + 1 + n % 62) }, seenBy);
    }

    void Frame()
    {
        second++;
        for (var town = second % 60; town < Npcs / Town; town += 60) Happen(town, second / 60, Room);
        var slot = second % ActionSeconds;
        world.FinishAll(ending[slot].AsSpan(0, endingCount[slot]));
        endingCount[slot] = 0;

        var batch = world.Step(TimeSpan.FromSeconds(second));
        var tickets = batch.Tickets;
        var who = batch.Who;
        for (var n = 0; n < tickets.Length; n++)
        {
            slot = (int)(who[n].Number % ActionSeconds);
            ending[slot][endingCount[slot]++] = tickets[n];
        }
    }
}
