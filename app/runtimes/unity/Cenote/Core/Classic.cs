namespace Cenote
{
    /// <summary>The `classic` model's own rule: liquid that cannot fall steps to a free side.</summary>
    sealed class Classic : Sides
    {
        public Classic(Stepper stepper) : base(stepper, Moves.Liquid, Moves.Free) { }

        protected override bool MayGo(int spot, int side) =>
            !Board.IsMarked(spot) && Board[Board.Below(spot)] != Board.Free;
    }
}
