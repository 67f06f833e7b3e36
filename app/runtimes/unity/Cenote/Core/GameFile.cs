namespace Cenote
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.IO.Compression;
    using System.Linq;
    using System.Text;

    /// <summary>Reads, checks and writes a data file or a save. Cenote's docs/game-file.md describes both.</summary>
    sealed class GameFile
    {
        public const string WorldMark = "CENOTEGM", SaveMark = "CENOTESV";
        const int Version = 1, HeaderSize = 16, BestCompression = 1032;

        public readonly Json Head;
        public readonly byte[] Atlas, Figures;
        /// <summary>By layer, as PNGs.</summary>
        public readonly Dictionary<int, byte[]> Images = new Dictionary<int, byte[]>();
        public readonly Dictionary<int, PackedPlane> Planes = new Dictionary<int, PackedPlane>();

        /// <exception cref="InvalidDataException">It is of another kind, damaged, or too new.</exception>
        public GameFile(byte[] bytes, string mark)
        {
            byte[] body = Unwrap(bytes, mark);
            var reader = new BinaryReader(new MemoryStream(body));
            while (reader.BaseStream.Position < body.Length)
            {
                if (body.Length - reader.BaseStream.Position < 8) throw Damaged();
                string tag = Encoding.ASCII.GetString(reader.ReadBytes(4));
                long length = reader.ReadUInt32(), end = reader.BaseStream.Position + length;
                if (end > body.Length) throw Damaged();
                if (tag == "HEAD") Head = Json.Parse(reader.ReadBytes((int)length));
                else if (tag == "ATLS") Atlas = reader.ReadBytes((int)length);
                else if (tag == "FIGS") Figures = reader.ReadBytes((int)length);
                else if (tag == "IMAG") Images[reader.ReadInt32()] = reader.ReadBytes((int)length - 4);
                else if (tag == "PLAN") Planes[reader.ReadInt32()] = new PackedPlane(reader, body);
                reader.BaseStream.Position = end;
            }
            if (Head == null) throw Damaged();
        }

        /// <param name="planes">For each plane, the records of its chunks by their numbers.</param>
        public static byte[] Write(string mark, string head, Dictionary<int, SortedDictionary<int, byte[]>> planes)
        {
            byte[] body = Bytes(writer =>
            {
                WriteSection(writer, "HEAD", Encoding.UTF8.GetBytes(head));
                foreach (var plane in planes.OrderBy(each => each.Key))
                    WriteSection(writer, "PLAN", Bytes(section => PackedPlane.Write(section, plane.Key, plane.Value)));
            });
            return Bytes(writer =>
            {
                writer.Write(Encoding.ASCII.GetBytes(mark));
                writer.Write(Version);
                writer.Write(body.Length);
                using (var gzip = new GZipStream(writer.BaseStream, CompressionMode.Compress, leaveOpen: true))
                    gzip.Write(body, 0, body.Length);
            });
        }

        static byte[] Unwrap(byte[] bytes, string mark)
        {
            if (Encoding.ASCII.GetString(bytes, 0, Math.Min(bytes.Length, mark.Length)) != mark)
                throw new InvalidDataException($"This is not a Cenote {(mark == SaveMark ? "save" : "game file")}.");
            if (bytes.Length < HeaderSize) throw Damaged();
            if (BitConverter.ToUInt32(bytes, 8) > Version)
                throw new InvalidDataException("The file was made by a newer Cenote. Export the runtime again too.");

            // GZipStream lets a stream end early without a word, but a whole one ends with the body's length.
            int length = BitConverter.ToInt32(bytes, 12);
            bool isPlausible = length >= 0 && length / BestCompression <= bytes.Length;
            if (!isPlausible || length != BitConverter.ToInt32(bytes, bytes.Length - 4)) throw Damaged();
            try
            {
                var packed = new MemoryStream(bytes, HeaderSize, bytes.Length - HeaderSize);
                using (var reader = new BinaryReader(new GZipStream(packed, CompressionMode.Decompress)))
                {
                    byte[] body = reader.ReadBytes(length);
                    if (body.Length == length && reader.BaseStream.ReadByte() < 0) return body;
                }
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException)
            {
                throw Damaged(error);
            }
            throw Damaged();
        }

        static InvalidDataException Damaged(Exception cause = null) =>
            new InvalidDataException("The Cenote file is damaged.", cause);

        static void WriteSection(BinaryWriter writer, string tag, byte[] content)
        {
            writer.Write(Encoding.ASCII.GetBytes(tag));
            writer.Write(content.Length);
            writer.Write(content);
        }

        static byte[] Bytes(Action<BinaryWriter> write)
        {
            var stream = new MemoryStream();
            write(new BinaryWriter(stream));
            return stream.ToArray();
        }
    }

    /// <summary>The chunks of one plane, left where they lie in a file until they are asked for.</summary>
    sealed class PackedPlane
    {
        public readonly int[] Numbers;
        readonly int[] starts;
        readonly byte[] body;
        readonly int first;

        public PackedPlane(BinaryReader reader, byte[] body)
        {
            Numbers = ReadInts(reader, reader.ReadInt32());
            starts = ReadInts(reader, Numbers.Length + 1);
            first = (int)reader.BaseStream.Position;
            this.body = body;
        }

        /// <summary>Empty for a chunk that is not listed.</summary>
        public byte[] RecordOf(int number)
        {
            int place = Array.BinarySearch(Numbers, number);
            if (place < 0) return Array.Empty<byte>();
            var record = new byte[starts[place + 1] - starts[place]];
            Array.Copy(body, first + starts[place], record, 0, record.Length);
            return record;
        }

        public static void Write(BinaryWriter writer, int plane, SortedDictionary<int, byte[]> records)
        {
            writer.Write(plane);
            writer.Write(records.Count);
            foreach (int number in records.Keys) writer.Write(number);
            int end = 0;
            writer.Write(end);
            foreach (byte[] record in records.Values) writer.Write(end += record.Length);
            foreach (byte[] record in records.Values) writer.Write(record);
        }

        static int[] ReadInts(BinaryReader reader, int count) =>
            Enumerable.Range(0, count).Select(_ => reader.ReadInt32()).ToArray();
    }
}
