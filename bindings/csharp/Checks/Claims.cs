using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Townsfolk;

static class Claims
{
    const string Small = "[pack]\nname = 'small'\n[item.ring]\n[verb.shove]\ntakes = ['who: character', 'force: number']\n";
    static readonly CharacterId Ann = new(1), Giant = new(ulong.MaxValue - 2);
    static readonly PlaceId Inn = new(9);

    /// <param name="folder">What the contract's conformance example wrote.</param>
    public static void CheckAll(string folder)
    {
        Directory.SetCurrentDirectory(folder);
        var runtime = Type.GetType("Mono.Runtime") == null ? "dotnet" : "mono";
        TheSessionGivesTheSameRepliesHashAndSave($"{runtime}.save");
        WhatOtherLanguagesWroteLoads();
        Check(File.ReadLines("direct.txt").All(name => typeof(World).GetMethods().Any(method => method.Name.ToLowerInvariant() == name.Replace("_", ""))));
        EveryFieldOfARealWorldCanBeRead();
        ValuesAndTextComeBackUnchanged();
        AFrameCanBeSpans();
        MisuseThrows();
        Console.WriteLine($"C# on {runtime}: every check passed");
    }

    static void Check(bool claim, [CallerLineNumber] int line = 0)
    {
        if (!claim) throw new Exception($"The claim on line {line} is false.");
    }

    static T Thrown<T>(Action call) where T : Exception
    {
        try { call(); }
        catch (T exception) { return exception; }
        throw new Exception($"No {typeof(T).Name} was thrown.");
    }

    static ErrorKind Refusal(Action call) => Thrown<TownsfolkException>(call).Kind;

    static World TwoPeople()
    {
        using var pack = Pack.FromBytes(Pack.Parse(Small).ToBytes());
        var world = new World(pack, 1);
        world.AddPlace(Inn);
        world.Spawn(Ann, goals: new[] { "keep_shop" });
        world.Spawn(Giant);
        return world;
    }

    static void TheSessionGivesTheSameRepliesHashAndSave(string name)
    {
        using var world = new World(Pack.Builtin("village"), 7);
        foreach (var call in File.ReadLines("session.tsv").Select(line => line.Split('\t')))
        {
            if (call[2][0] != '!') Check(world.Call(call[0], call[1]) == call[2]);
            else Check(Refusal(() => world.Call(call[0], call[1])) == Enum.Parse<ErrorKind>(call[2][1..].Replace("_", ""), true));
        }
        Check(world.StateHash() == File.ReadAllText("hash.txt"));
        Check(world.Save().SequenceEqual(File.ReadAllBytes("rust.save")));
        Check(World.Replay(world.Recording()).StateHash() == world.StateHash());
        File.WriteAllBytes(name, world.Save());
    }

    static void WhatOtherLanguagesWroteLoads()
    {
        using var village = Pack.Builtin("village");
        var worlds = Directory.GetFiles(".", "*.save").Select(save => World.Load(village, File.ReadAllBytes(save))).ToList();
        worlds.Add(World.Replay(File.ReadAllBytes("session.recording")));
        Check(worlds.Count >= 3 && worlds.All(world => world.StateHash() == File.ReadAllText("hash.txt")));
        Check(World.Replay(File.ReadAllBytes("session.recording"), calls: 0).Characters().Count == 0);
    }

    static void EveryFieldOfARealWorldCanBeRead()
    {
        var met = new HashSet<Type>();
        void Read(object? value)
        {
            if (value is IEnumerable all and not string) foreach (var each in all) Read(each);
            if (value is ITuple pair) Read(pair[1]);
            if (value is not Record) return;
            met.Add(value.GetType());
            foreach (var property in value.GetType().GetProperties()) Read(property.GetValue(value));
        }

        using var world = World.Load(Pack.Builtin("village"), File.ReadAllBytes("rust.save"));
        var everyone = world.Characters();
        world.Speak("greet", everyone[0], world.Occupants(world.PlaceOf(everyone[0])!.Value).Last());
        var outputs = world.AdvanceTo(world.Now() + TimeSpan.FromMinutes(1));
        Read(new object?[] { outputs, world.Quests(), world.Changes(), world.Drops(), world.Verbs() });
        foreach (var who in everyone) Read(new object[] { world.Why(who), world.Opinions(who), world.Memories(who) });
        Check(met.IsSupersetOf(new[] { typeof(Start), typeof(Line), typeof(Reason), typeof(Tested), typeof(Memory) }));

        // Records go back in as they came out.
        Check(outputs.OfType<Say>().All(say => world.LineText(say.Line) == say.Text));
        Check(world.Quests().All(quest => world.QuestText(quest).Task != ""));
    }

    static void ValuesAndTextComeBackUnchanged()
    {
        using var world = TwoPeople();
        foreach (var name in new[] { "Zoë \"the \\ Bold\" <&> 🐈", " ", "a\0b\r\n\u001b", "12" })
        {
            world.Rename(Giant, name);
            Check(world.Why(Giant).Name == name && world.NameOf(Giant) == name);
        }
        world.SetFacts(Ann, new Values { ["coins"] = 1.5, ["captive"] = true, ["foe"] = Giant, ["makes"] = "ring" });
        var facts = world.Facts(Ann);
        Check(facts["coins"].AsNumber() == 1.5f && facts["captive"].AsFlag() && facts["makes"].AsWord() == "ring");
        Check(facts["foe"].AsCharacter() == Giant && facts["home"].IsNothing);
        world.SetFact(Giant, "foe", facts["foe"]);
        world.SetFact(Ann, "foe", Value.Nothing);
        Check(world.Fact(Ann, "foe").IsNothing && world.Fact(Giant, "foe").AsCharacter() == Giant);
        Check(world.Evaluate(Ann, "coins * n + regard(who)", new Values { ["n"] = 2, ["who"] = Giant }).AsNumber() == 3);
        Check(world.Facts(Subject.World).Count == 0 && world.Status(new CharacterId(5)) == null && world.Status(Ann) == Status.Active);

        var ring = new ItemId(4);
        world.AddItem(ring, "ring", Holder.Nowhere);
        foreach (var holder in new Holder[] { Giant, Inn, Holder.Nowhere })
        {
            world.MoveItem(ring, holder);
            Check(world.HolderOf(ring).Equals(holder));
        }
        world.SetPlaces(new[] { Ann, Giant }, new[] { Inn, Inn });
        var paid = world.Perform(Ann, "pay", ring, new Value[] { Giant, 1 }).Effects.OfType<FactSet>();
        Check(paid.Any(set => set.Subject.Character == Ann && set.Value.AsNumber() == 0.5f));
        Check(World.AttachmentOf(world.Save(new byte[] { 1, 0, 2 })).SequenceEqual(new byte[] { 1, 0, 2 }));
        Check(world.SwitchPack(Pack.Parse(Small)).Changed.Count == 0);
    }

    static void AFrameCanBeSpans()
    {
        using var world = TwoPeople();
        var both = new[] { Ann.Number, Giant.Number };
        world.SetPlaces(new[] { Ann, Giant }, new[] { Inn, new PlaceId(Batch.Nothing) });
        world.SetNumbers("coins", both, new[] { 3f, 4.5f });
        world.SetIds("home", both, new[] { Inn.Number, Batch.Nothing });
        Check(world.PlaceOf(Ann) == Inn && world.PlaceOf(Giant) == null);
        Check(world.Fact(Giant, "coins").AsNumber() == 4.5f && world.Fact(Ann, "home").AsPlace() == Inn);

        world.Order(Ann, "shove", new Value[] { Giant, 1.5 });
        world.Report("steal", target: Ann, seenBy: new[] { Giant });
        var batch = world.Step(TimeSpan.FromSeconds(1));
        Check(batch.Tickets.Length == 1 && batch.Who[0] == Ann && batch.Verbs[0] == world.VerbIndex("shove") && !batch.Resumed[0]);
        Check(batch.Argument(0, 0) == Giant.Number && batch.Number(0, 1) == 1.5f);
        Check(World.Load(Pack.Parse(Small), world.Save()).Step(world.Now()).Resumed[0]);
        Check(World.Restore(Pack.Parse(Small), world.Save()).Step(world.Now()).Tickets.IsEmpty);
        Check(world.FinishAll(batch.Tickets) == 1 && world.FinishAll(default) == 0);
        Check(world.TellAll(new[] { Giant }, new[] { Ann }) == 1);

        world.Order(Ann, "shove", new Value[] { Giant, 2 });
        var ticket = world.Step(TimeSpan.FromSeconds(2)).Tickets[0];
        world.CancelOrders(Ann);
        batch = world.Step(TimeSpan.FromSeconds(3));
        Check(batch.Cancels[0] == ticket && batch.Cancelled[0] == Ann);
    }

    static void MisuseThrows()
    {
        var world = TwoPeople();
        Check(Refusal(() => world.Spawn(Ann)) == ErrorKind.IdTaken);
        Check(Refusal(() => world.SetFact(Ann, "foe", Inn)) == ErrorKind.WrongType);
        Check(Refusal(() => world.SetFact(Ann, "coins", double.NaN)) == ErrorKind.WrongType);
        Check(Refusal(() => world.Fact(Ann, "coins").AsWord()) == ErrorKind.WrongType);
        Check(Refusal(() => world.AdvanceTo(TimeSpan.FromSeconds(-1))) == ErrorKind.WrongType);
        Check(Thrown<TownsfolkException>(() => world.Fact(Ann, "coinz")).Message.Contains("did you mean `coins`"));
        Check(Refusal(() => world.SetFacts(Ann, new Values { ["no such"] = 1 })) == ErrorKind.UnknownName);
        Check(Refusal(() => Pack.Parse("[verb")) == ErrorKind.Pack && Refusal(() => Pack.Load("no such folder")) == ErrorKind.Pack);
        Check(Refusal(() => World.Load(Pack.Parse(Small), new byte[3])) == ErrorKind.Save);
        Thrown<ArgumentException>(() => world.SetPlaces(new[] { Ann }, default));

        // The packs that were dropped above are finalised under a world that must go on working.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check(world.Characters().Count == 2);
        world.Dispose();
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Now());
        Thrown<ObjectDisposedException>(() => world.Step(TimeSpan.Zero));
    }
}
