"""The step of docs/simulation.md, as a function of arrays, `Rules` and the step number. It knows no world."""
