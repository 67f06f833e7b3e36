namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using Records = System.Collections.Generic.SortedDictionary<int, byte[]>;

    /// <summary>What the player has changed: the step number, and the chunks that differ from the data file.</summary>
    sealed class SavedGame
    {
        public readonly long StepNumber;
        public readonly Dictionary<int, Records> Changes = new Dictionary<int, Records>();

        /// <summary>Reads a save of this world, in any edition. What the world no longer has is left out.</summary>
        public SavedGame(byte[] bytes, GameFile world, Tables tables)
        {
            var file = new GameFile(bytes, GameFile.SaveMark);
            if (new[] { "width", "height", "seed" }.Any(field => !file.Head[field].Value.Equals(world.Head[field].Value)))
                throw new InvalidDataException("This is a save of another world.");
            StepNumber = file.Head["step"].Long;
            foreach (var plane in file.Planes.Where(each => world.Planes.ContainsKey(each.Key)))
                Changes[plane.Key] = new Records(plane.Value.Numbers.ToDictionary(number => number, plane.Value.RecordOf));
            if (!Changes.TryGetValue(Chunks.LiquidPlane, out Records liquids)) return;
            foreach (byte[] record in liquids.Values)
                for (int run = 0; run < record.Length; run += 3)
                    if (tables.Liquids[record[run + 1]] == null) record[run + 1] = 0;
        }

        public static byte[] Write(GameFile world, long stepNumber, Chunks chunks)
        {
            var texts = new[] { "name", "edition", "seed" }.Select(field => $"\"{field}\":{Quote(world.Head[field].Text)}");
            string numbers = FormattableString.Invariant(
                $"\"width\":{chunks.Bounds.Width},\"height\":{chunks.Bounds.Height},\"step\":{stepNumber}");
            return GameFile.Write(GameFile.SaveMark, "{" + string.Join(",", texts) + "," + numbers + "}", chunks.Changes());
        }

        static string Quote(string text) => "\"" + string.Concat(text.Select(letter => $"\\u{(int)letter:x4}")) + "\"";
    }
}
