using System;
using System.Collections.Generic;
using System.Linq;
using Townsfolk;

/// <summary>The scoreboard's host for C#. scoreboard/src/bindings.rs says what it must do.</summary>
sealed class Towns
{
    const int Town = 64, Room = 8, ActionSeconds = 10, TalkSeconds = 30;
    static readonly string[] Notable = { "steal", "snoop", "seize", "heal" };

    readonly Pack pack;
    readonly World world;
    readonly int npcs;
    // Tickets, by the second in ten in which they end.
    readonly Ticket[][] ending;
    readonly int[] endingCount = new int[ActionSeconds];
    int second = 8 * 3600;

    public Towns(Pack pack, int npcs)
    {
        (this.pack, this.npcs, world) = (pack, npcs, new World(pack, 1));
        ending = Enumerable.Range(0, ActionSeconds).Select(_ => new Ticket[4 * npcs]).ToArray();
        world.Step(TimeSpan.FromSeconds(second));
        for (uint room = 0; room < npcs / Room; room++) world.AddPlace(new PlaceId(room), "workshop", region: room * Room / Town);
        for (uint id = 0; id < npcs; id++)
        {
            var (who, room) = (new CharacterId(id), new PlaceId(id / Room));
            world.Spawn(who, "townsperson", at: room);
            world.SetFacts(who, new Values { ["home"] = room, ["workplace"] = room });
            world.SetGoal(who, "gossip", false);
        }
        for (var round = 0; round < 20; round++)
        {
            for (var town = 0; town < npcs / Town; town++) Happen(town, round, Town);
            Frame();
        }
        for (var turn = 0; turn < TalkSeconds + 40; turn++)
        {
            for (uint id = 0; id < npcs; id++)
                if (id * 7 % TalkSeconds == turn) world.SetGoal(new CharacterId(id), "gossip", true);
            Frame();
        }
    }

    public void Serve()
    {
        var save = world.Save();
        var tasks = new Dictionary<string, Action<int>>
        {
            ["play"] = _ => Frame(),
            ["spawn"] = n => world.Spawn(new((ulong)(npcs + n)), "townsperson"),
            ["report"] = n => Happen(n % (npcs / Town), n, Room),
            ["regard"] = n => world.Regard(new((ulong)(n % npcs)), new((ulong)(n % npcs ^ 1))),
            ["why"] = n => world.Why(new((ulong)(n % npcs))),
            ["text"] = _ => world.News(),
            ["save"] = _ => world.Save(),
            ["load"] = _ => World.Load(pack, save).Dispose(),
        };
        Console.WriteLine("ready");
        while (Console.ReadLine()?.Split(' ') is string[] words)
        {
            for (int n = int.Parse(words[1]), end = int.Parse(words[2]); n < end; n++) tasks[words[0]](n);
            Console.WriteLine(words[0] == "hash" ? world.StateHash() : "done");
        }
    }

    void Happen(int town, int n, int witnesses)
    {
        CharacterId Someone(int k) => new((ulong)(town * Town + k % Town));
        var seenBy = Enumerable.Range(0, witnesses).Select(k => Someone(n + k * (Town / witnesses)));
        world.Report(Notable[n % 4], Someone(n * 11), Someone(n * 11 + 1 + n % 62), seenBy: seenBy);
    }

    void Frame()
    {
        second++;
        for (var town = second % 60; town < npcs / Town; town += 60) Happen(town, second / 60, Room);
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
