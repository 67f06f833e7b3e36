/** The lab's icons, as path data. */
export const ICONS = {
  rewind: "M5 6v12M13 7l-5 5 5 5M19 7l-5 5 5 5",
  back: "M17 6v12M13 6l-7 6 7 6z",
  step: "M7 6v12M11 6l7 6-7 6z",
  phase: "M12 4a8 8 0 1 0 8 8M12 4a8 8 0 0 1 8 8h-8zM14.5 9.5l2-2",
  run: "M4 7l7 5-7 5zM13 7l7 5-7 5z",
  moves: "M7 4v13M3.5 13.5L7 17l3.5-3.5M13 9h8M18 6l3 3-3 3",
  record: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  settle: "M4 8c2.7-2.5 5.3 2.5 8 0s5.3 2.5 8 0M4 13.5h16M4 18h16",
  mark: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M10 9v6M14 9v6",
  trail: "M5 5h.01M5 10h.01M7 14.5h.01M11.5 16.5h.01M18 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
};
