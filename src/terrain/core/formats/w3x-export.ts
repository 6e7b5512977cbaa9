// Writes the opened Warcraft map back, with the members that have changed.
import { sameBytes, stemOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { isSigned, openMpq, readMember, replaceMembers, type Mpq } from '../../../common/mpq';
import { writeZip } from '../../../common/zip';
import { mapExtensionOf } from '../origin';
import type { Terrain } from '../terrain';
import { updatedPathing } from '../warcraft/pathing';
import type { ExportOptions, MapChanges, MapMembers, TerrainExport } from './format';
import { writeW3e } from './w3e';
import { openW3e } from './w3e-file';
import { memberNamesOf } from './w3x-names';

const TERRAIN = 'war3map.w3e';
const PATHING = 'war3map.wpm';

function openedArchiveOf({ origin }: Terrain, name: string): Mpq {
  if (origin?.kind === 'w3e' && origin.archive) return openMpq({ name, bytes: origin.archive });
  throw new InputError(
    `${name}: only an opened map can be written back. Export a .w3e, and put that into a map of the same size.`,
  );
}

export function openedMembersOf(terrain: Terrain, name: string): MapMembers {
  const mpq = openedArchiveOf(terrain, name);
  return (member) => readMember(mpq, member);
}

function holds(mpq: Mpq, { name, bytes }: NamedBytes): boolean {
  const held = readMember(mpq, name);
  return held !== undefined && sameBytes(held, bytes);
}

/** A map without pathing that can be read still takes its terrain. */
function pathingFor(mpq: Mpq, w3e: NamedBytes, warnings: string[]): NamedBytes[] {
  try {
    const bytes = readMember(mpq, PATHING);
    if (!bytes) return [];
    const opened = openW3e({ name: TERRAIN, bytes: readMember(mpq, TERRAIN)! });
    const wpm = { name: `${mpq.file.name} (${PATHING})`, bytes };
    return [{ name: PATHING, bytes: updatedPathing(wpm, opened, openW3e(w3e)) }];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`${error.message} Pathing stays as it was until the World Editor saves the map.`);
    return [];
  }
}

/** The members that are no longer as they were opened. */
function changesTo(mpq: Mpq, terrain: Terrain, { mapChanges }: ExportOptions): MapChanges {
  const { name } = mpq.file;
  const written = writeW3e(terrain, name);
  const warnings = [...written.warnings, ...(mapChanges?.warnings ?? [])];
  const w3e = { name: TERRAIN, bytes: written.bytes };
  const ground = holds(mpq, w3e) ? [] : [w3e, ...pathingFor(mpq, w3e, warnings)];
  const members = [...ground, ...(mapChanges?.members ?? [])].filter((member) => !holds(mpq, member));
  if (members.length > 0) {
    warnings.push(
      `${name}: shadows and the minimap are as they were. To renew them, open it in the World Editor, recalculate shadows and save.`,
    );
  }
  return { members, warnings };
}

/** Always patches the map as it was opened, so that it does not grow with each export. */
export function writeW3x(terrain: Terrain, name: string, options: ExportOptions = {}): TerrainExport {
  const mpq = openedArchiveOf(terrain, name);
  const { members, warnings } = changesTo(mpq, terrain, options);
  if (members.length === 0) return { bytes: mpq.file.bytes, warnings };
  const bytes = replaceMembers(mpq, members);
  const written = openMpq({ name, bytes });
  if (!members.every((member) => holds(written, member)))
    throw new InputError(`${name}: the map did not take the new terrain. Export a .w3e instead.`);
  const unsigned = `${name}: its signature was dropped, since no edit can keep it valid.`;
  return { bytes, warnings: isSigned(mpq.file.bytes) ? [unsigned, ...warnings] : warnings };
}

/** A zip that holds the map as the World Editor saves it to a folder, which is named as its archive would be. */
export function writeMapFolder(terrain: Terrain, name: string, options: ExportOptions = {}): TerrainExport {
  const mpq = openedArchiveOf(terrain, name);
  const { members, warnings } = changesTo(mpq, terrain, options);
  const folder = `${stemOf(name)}.${mapExtensionOf(terrain)}`;
  const entries = memberNamesOf(mpq).map((member) => {
    const changed = members.find((other) => other.name.toLowerCase() === member.toLowerCase());
    return [`${folder}/${member.replaceAll('\\', '/')}`, changed?.bytes ?? readMember(mpq, member)!] as const;
  });
  return { bytes: writeZip(new Map(entries)), warnings, nameSuffix: '_folder' };
}
