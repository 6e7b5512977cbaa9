// Runs a game's Lua definitions, with its own processing of them, in one sandboxed Lua.
import { tableAt, textAt, type DataTable } from '../../../common/data-table';
import { asDataTable, gamePath, loadLua, LuaLimitError, type HostFunction } from '../../../common/lua';
import { readTdf } from '../../../common/tdf';
import { encodeText } from '../../../common/text';
import type { UnitDefinition } from './definitions';
import loader from './unit-definitions.lua?raw';

/** Paths are as `gamePath` writes them. */
export interface DefinitionRun {
  readonly fbiUnits: readonly UnitDefinition[];
  readonly unitPaths: readonly string[];
  readonly weaponPaths: readonly string[];
  readonly allPaths: readonly string[];
  /** A promise starts the run again, so what is likely to be read should be at hand. */
  readonly read: (path: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;
}

export interface RunDefinitions {
  readonly units: readonly UnitDefinition[];
  readonly weapons: DataTable;
  /** By path, why a file stopped. */
  readonly failures: ReadonlyMap<string, string>;
}

/** Each file that loops without end costs a run of its own. */
const MAX_RUNAWAYS = 3;

/** @throws LuaError if the definitions cannot be run at all. */
export async function runDefinitions(run: DefinitionRun): Promise<RunDefinitions> {
  const { fbiUnits, unitPaths, weaponPaths, allPaths, read } = run;
  const lua = await loadLua();
  const known = new Set(allPaths);
  const exists: HostFunction = (path) => [typeof path === 'string' && known.has(gamePath(path))];
  const tdf: HostFunction = (text) => [typeof text === 'string' ? readTdf(text) : undefined];
  const units = fbiUnits.map(({ name, path, fields }) => ({ name, path, fields }));
  const skipped = new Map<string, string>();
  for (;;) {
    try {
      const returned = await lua.runDefinition(
        { name: 'unitdefs.lua', bytes: encodeText(loader) },
        {
          files: { read, paths: allPaths },
          prelude: 'GAME = ...',
          values: [{ fbiUnits: units, unitPaths, weaponPaths, skipped, exists, tdf }],
        },
      );
      return outcomeOf(asDataTable(returned instanceof Map ? returned : new Map<string, never>()), skipped);
    } catch (error) {
      const path = error instanceof LuaLimitError ? gamePath(error.place?.file ?? '') : '';
      if (!known.has(path) || skipped.has(path) || skipped.size >= MAX_RUNAWAYS) throw error;
      skipped.set(path, (error as LuaLimitError).message);
    }
  }
}

function outcomeOf(returned: DataTable, skipped: ReadonlyMap<string, string>): RunDefinitions {
  const entriesAt = (key: string): DataTable => tableAt(returned, key) ?? new Map<string, never>();
  const units = [...entriesAt('units').keys()].flatMap((name) => {
    const unit = tableAt(entriesAt('units'), name);
    const fields = tableAt(unit, 'fields');
    return fields ? { name, path: textAt(unit, 'path') ?? '', fields } : [];
  });
  const failures = [...entriesAt('failures').keys()].map(
    (path) => [path, textAt(entriesAt('failures'), path) ?? ''] as const,
  );
  return { units, weapons: entriesAt('weapons'), failures: new Map([...failures, ...skipped]) };
}
