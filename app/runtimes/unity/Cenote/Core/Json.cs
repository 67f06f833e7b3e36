namespace Cenote
{
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Text;
    using System.Text.RegularExpressions;

    /// <summary>A value read from JSON. Plain .NET, as Unity ships it, has no reader of its own.</summary>
    sealed class Json
    {
        /// <summary>Null, a bool, double or string, or a List or Dictionary of such.</summary>
        public readonly object Value;

        Json(object value) { Value = value; }

        public static Json Parse(byte[] utf8) => new Json(new Parser(Encoding.UTF8.GetString(utf8)).Next());

        public Json this[string field] => new Json(((Dictionary<string, object>)Value)[field]);
        /// <summary>Its Value is null if the field is missing.</summary>
        public Json Optional(string field) =>
            new Json(((Dictionary<string, object>)Value).TryGetValue(field, out object found) ? found : null);

        public IEnumerable<Json> Items => ((List<object>)Value).Select(item => new Json(item));
        public string Text => (string)Value;
        public bool Flag => (bool)Value;
        public double Number => (double)Value;
        public long Long => (long)Number;
        public int Int => (int)Number;
        public int[] Ints => Items.Select(item => item.Int).ToArray();
        public int[][] Rows => Items.Select(item => item.Ints).ToArray();

        sealed class Parser
        {
            readonly string text;
            int at;

            public Parser(string text) { this.text = text; }

            public object Next()
            {
                if (Skip("{")) return Fields();
                if (Skip("[")) return Items();
                if (Skip("\"")) return Text();
                if (Skip("true")) return true;
                if (Skip("false")) return false;
                if (Skip("null")) return null;
                int start = at;
                while ("+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
                return double.Parse(text.Substring(start, at - start), CultureInfo.InvariantCulture);
            }

            Dictionary<string, object> Fields()
            {
                var fields = new Dictionary<string, object>();
                for (; !Skip("}"); Skip(","))
                {
                    var name = (string)Next();
                    Skip(":");
                    fields[name] = Next();
                }
                return fields;
            }

            List<object> Items()
            {
                var items = new List<object>();
                for (; !Skip("]"); Skip(",")) items.Add(Next());
                return items;
            }

            string Text()
            {
                int start = at;
                while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
                return Regex.Unescape(text.Substring(start, at++ - start));
            }

            bool Skip(string token)
            {
                while (char.IsWhiteSpace(text[at])) at++;
                if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
                at += token.Length;
                return true;
            }
        }
    }
}
