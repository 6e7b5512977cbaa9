// What is placed, by kind, for the list. A group makes its things only on demand, since it may have 100,000.
import { nameOfThing, thingsIn, type PlacedThing, type State } from '../../store';
import { asProp, groupKeyOf, groupNameOf, groupsOf, PROP, propThings } from './prop';

export interface ListGroup {
  readonly id: string;
  readonly name: string;
  readonly count: number;
  /** How many are hidden and locked. Only props can be. */
  readonly flagged?: { readonly isHidden: number; readonly isLocked: number };
  thingAt(position: number): PlacedThing;
  things(): PlacedThing[];
}

export interface ListRow {
  readonly group: ListGroup;
  /** Absent in a group's own row. */
  readonly thing?: PlacedThing;
  readonly name: string;
}

export function groupIdOf(thing: PlacedThing): string {
  const prop = asProp(thing);
  return prop ? `${PROP.id} ${groupKeyOf(prop)}` : thing.kind.id;
}

/** Props by their kinds' names, and then the other things. */
export function listGroupsIn({ registry, level }: State): ListGroup[] {
  const ofProps = [...groupsOf(level.placement.props).values()].map(
    ({ indices, hiddenCount, lockedCount }): ListGroup => {
      const thingAt = (position: number): PlacedThing => propThings(level, [indices[position]!])[0]!;
      return {
        id: groupIdOf(thingAt(0)),
        name: groupNameOf(level, level.placement.props[indices[0]!]!),
        count: indices.length,
        flagged: { isHidden: hiddenCount, isLocked: lockedCount },
        thingAt,
        things: () => propThings(level, indices),
      };
    },
  );
  const ofOthers = registry.things.map((kind): ListGroup => {
    const things = thingsIn([kind], level);
    return {
      id: kind.id,
      name: kind.tool.label ?? kind.noun,
      count: things.length,
      thingAt: (position) => things[position]!,
      things: () => things,
    };
  });
  return [...ofProps.sort((a, b) => a.name.localeCompare(b.name)), ...ofOthers.filter(({ count }) => count > 0)];
}

/** The rows from `first` on, at most `count` of them, and how many there are in all. */
export function listRowsIn(
  state: State,
  openIds: ReadonlySet<string>,
  first: number,
  count: number,
): { rows: ListRow[]; total: number } {
  const rows: ListRow[] = [];
  let total = 0;
  for (const group of listGroupsIn(state)) {
    const start = total;
    total += 1 + (openIds.has(group.id) ? group.count : 0);
    for (let row = Math.max(start, first); row < Math.min(total, first + count); row++) {
      const thing = row > start ? group.thingAt(row - start - 1) : undefined;
      rows.push(thing ? { group, thing, name: nameOfThing(state.level, thing) } : { group, name: group.name });
    }
  }
  return { rows, total };
}
