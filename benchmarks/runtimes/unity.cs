// Times the C# core under Mono. Arguments: a data file, the focus's x and y, steps to warm up, steps to time.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Cenote;

static class Benchmark
{
    static void Main(string[] arguments)
    {
        int[] numbers = arguments.Skip(1).Select(int.Parse).ToArray();
        int x = numbers[0], y = numbers[1];
        World world = null;
        double open = Milliseconds(() =>
        {
            world = World.Load(File.ReadAllBytes(arguments[0]));
            world.SetFocus(x, y);
            Redo(world, new Place(x / World.ChunkSize, y / World.ChunkSize));
        });

        for (int left = numbers[2]; left > 0; left--) world.Step();
        double step = Median(Enumerable.Range(0, numbers[3]).Select(_ => Milliseconds(world.Step)));

        world.ChunkUpdated += (chunk, layer) => Redo(world, chunk);
        double dig = Median(Enumerable.Range(x - 50, 100).Select(column =>
            Milliseconds(() => world.SetBlock(column, y, world.BlockAt(column, y) == 0 ? 1 : 0))));
        Console.WriteLine(FormattableString.Invariant($"{{\"open_ms\": {open}, \"step_ms\": {step}, \"dig_ms\": {dig} }}"));
    }

    static void Redo(World world, Place chunk)
    {
        world.SpritesOf(chunk.X, chunk.Y);
        world.CollidersOf(chunk.X, chunk.Y);
    }

    static double Milliseconds(Action work)
    {
        var watch = Stopwatch.StartNew();
        work();
        return watch.Elapsed.TotalMilliseconds;
    }

    static double Median(IEnumerable<double> times)
    {
        double[] sorted = times.OrderBy(time => time).ToArray();
        return sorted[sorted.Length / 2];
    }
}
