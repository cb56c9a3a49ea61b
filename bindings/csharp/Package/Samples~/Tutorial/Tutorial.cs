using System;
using Townsfolk;

/// <summary>A theft, a witness, some gossip and a refused sale. In Unity, pass Debug.Log.</summary>
public static class Tutorial
{
    public static void Run(Action<string> show)
    {
        using var pack = Pack.Builtin("standard");
        using var world = new World(pack, seed: 7);

        var bakery = new PlaceId(1);
        CharacterId thief = new(1), baker = new(2), widow = new(3);
        world.AddPlace(bakery, name: "the bakery");
        world.Spawn(thief, name: "Wick", at: bakery);
        world.Spawn(baker, name: "Hester", at: bakery, goals: new[] { "keep_shop" });
        world.Spawn(widow, name: "Agnes", at: bakery);

        void Frame(int second)
        {
            foreach (var output in world.AdvanceTo(TimeSpan.FromSeconds(second)))
            {
                if (output is Say say) show($"\"{say.Text}\"");
                // A game would perform the action first.
                if (output is Start start) world.Finish(start.Ticket);
            }
        }

        void ShowRegard() => show($"Hester {(world.Regard(baker, thief) < 0 ? "thinks ill of" : "has nothing against")} Wick.");

        // Wick steals from Hester, and only Agnes sees it.
        world.Report("steal", thief, target: baker, seenBy: new[] { widow });
        Frame(1);
        ShowRegard();

        world.Tell(widow, baker);
        ShowRegard();

        world.Speak("ask_to_buy", thief, target: baker);
        for (var second = 2; second <= 5; second++) Frame(second);

        show(world.OpinionText(baker, thief));
    }
}
