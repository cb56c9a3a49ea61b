using System;
using System.Globalization;

static class Program
{
    static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "tutorial":
                Tutorial.Run(Console.WriteLine);
                break;
            case "test":
                // A player's machine may write one and a half as "1,5".
                var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
                (commas.NumberFormat.NumberDecimalSeparator, commas.NumberFormat.NumberGroupSeparator) = (",", ".");
                CultureInfo.CurrentCulture = commas;
                Claims.CheckAll(arguments[1]);
                break;
            case "town":
                new Towns(Townsfolk.Pack.Load(arguments[1]), int.Parse(arguments[2])).Serve();
                break;
            default:
                throw new ArgumentException($"There is no command {arguments[0]}.");
        }
    }
}
