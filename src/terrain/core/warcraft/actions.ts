/** What the Cliff tool can do. `stepName` names the undo step. */
export const CLIFF_ACTIONS = {
  raise: { label: 'Raise', stepName: 'Raise a cliff', help: 'Drag to lift ground one layer above where you began.' },
  lower: { label: 'Lower', stepName: 'Lower a cliff', help: 'Drag to cut ground one layer below where you began.' },
  level: { label: 'Level', stepName: 'Level a cliff', help: 'Drag to spread the layer that you began on.' },
  ramp: { label: 'Cliff ramp', stepName: 'Add a ramp', help: "Click a cliff's edge. Dashes mark where a ramp fits." },
  shallow: { label: 'Shallow', stepName: 'Dig shallow water', help: 'Drag to dig water that units wade through.' },
  deep: { label: 'Deep', stepName: 'Dig deep water', help: 'Drag to dig water that units cannot walk in.' },
} as const;

export type CliffAction = keyof typeof CLIFF_ACTIONS;
