import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples } from '../cli/help';
import { print, readInput, warn } from '../cli/io';
import { checkTargets, isStream } from '../cli/output-target';
import { createOutputWriter, type Output } from '../cli/outputs';
import type { CliPart } from '../cli/part';
import { showProgress } from '../cli/progress';
import { warnOfUnused } from '../cli/unused-options';
import { extensionOf } from '../common/bytes';
import { inContext } from '../common/errors';
import { parseDecimal } from '../common/text';
import { figuresInWords } from '../store';
import { MAX_SIDE_VERTICES } from '../terrain/core';
import {
  directionOf,
  MAP_KINDS,
  mapStrip,
  readPlanetFile,
  samplerOf,
  stripsIn,
  USUAL_MAP_COLUMNS,
  writeMap,
  writePlanet,
  type Location,
  type MapKind,
  type MapStrip,
  type PlanetDocument,
} from './core';
import { PLANET_PRESETS, presetPlanet, type PlanetPreset } from './model/presets';

interface Source {
  readonly preset?: PlanetPreset;
}

type ExportOptions = Source & Partial<Record<MapKind | 'json', string>> & { readonly width: number };

function addLocation(text: string, earlier: Location[] = []): Location[] {
  const [latitudeDegrees = NaN, longitudeDegrees = NaN, ...extra] = text.split(',').map(parseDecimal);
  if (extra.length > 0 || !(Math.abs(latitudeDegrees) <= 90) || Number.isNaN(longitudeDegrees))
    throw new InvalidArgumentError('Write a latitude from -90 to 90 and a longitude, in degrees, as in -33.9,18.4.');
  earlier.push({ latitudeDegrees, longitudeDegrees });
  return earlier;
}

function mapWidth(text: string): number {
  const columns = /^\d+$/.test(text) ? Number(text) : NaN;
  if (columns % 2 === 0 && columns >= 4 && columns <= MAX_SIDE_VERTICES) return columns;
  throw new InvalidArgumentError(`It must be an even number from 4 to ${MAX_SIDE_VERTICES}.`);
}

function pngPath(path: string): string {
  if (extensionOf(path) === 'png' || isStream(path)) return path;
  throw new InvalidArgumentError('Maps are written as PNG, so the name must end in .png.');
}

function planetCommand(group: Command, name: string, description: string): Command {
  return group
    .command(name)
    .description(description)
    .argument('[planet.json]', 'the planet (default: the Earth-like preset)')
    .addOption(new Option('--preset <name>', 'a built-in planet, in place of a file').choices(PLANET_PRESETS));
}

function documentOf(path: string | undefined, { preset }: Source, command: Command): PlanetDocument {
  if (path === undefined) return presetPlanet(preset ?? 'earth');
  if (preset) command.error('error: give a planet file or --preset, not both');
  return readPlanetFile(readInput(path));
}

function sample(path: string | undefined, options: Source & { at: Location[] }, command: Command): Promise<void> {
  const { planet } = documentOf(path, options, command);
  const directions = Float64Array.from(options.at.flatMap(directionOf));
  const heights = new Float64Array(options.at.length);
  inContext(path ?? planet.name, () => heights.set(samplerOf(planet).heights(directions)));
  const samples = options.at.map(({ latitudeDegrees: latitude, longitudeDegrees: longitude }, index) => ({
    latitude,
    longitude,
    heightMeters: heights[index],
  }));
  return print([`${JSON.stringify(samples, null, 2)}\n`]);
}

async function exportPlanet(path: string | undefined, options: ExportOptions, command: Command): Promise<void> {
  const kinds = MAP_KINDS.filter((kind) => options[kind] !== undefined);
  if (kinds.length === 0 && options.json === undefined) command.error('error: give --heightmap, --colours or --json');
  if (kinds.length === 0) warnOfUnused(command, ['--width'], 'No map is written');
  const document = documentOf(path, options, command);
  checkTargets([options.json, ...kinds.map((kind) => options[kind])].filter((target) => target !== undefined));
  const { planet } = document;
  const { width } = options;
  const outputs: Output[] = options.json === undefined ? [] : [{ path: options.json, bytes: writePlanet(document) }];
  const figures: string[] = [];
  for (const kind of kinds) {
    const onProgress = showProgress(`Sampling the ${kind}`);
    const strips: MapStrip[] = [];
    for (let index = 0; index < stripsIn(width); index++) {
      inContext(path ?? planet.name, () => strips.push(mapStrip(planet, kind, width, index)));
      onProgress(index / stripsIn(width));
    }
    const written = await writeMap(planet, kind, width, strips);
    figures.push(...figuresInWords(options[kind]!, written));
    outputs.push({ path: options[kind]!, bytes: written.bytes });
  }
  await createOutputWriter(path === undefined ? [] : [path]).write(outputs);
  warn(figures);
}

function addCommands(program: Command): void {
  const SAMPLE = 'planet sample world.json --at 48.2,16.4 --at -33.9,18.4';
  const EXPORT = 'planet export world.json --heightmap heights.png --colours colours.png';
  const group = program.command('planet').description('sample and export planets');
  group.addHelpText('after', examples(SAMPLE, EXPORT));
  planetCommand(group, 'sample', 'print the heights at some places as JSON')
    .requiredOption('--at <lat,lon>', 'a place in degrees, north and east positive; it may repeat', addLocation)
    .addHelpText('after', examples(SAMPLE, 'planet sample --preset desert --at 0,0'))
    .action(sample);
  planetCommand(group, 'export', 'write the whole planet as equirectangular maps, or as JSON')
    .option('--heightmap <file.png>', '16-bit grey, from the lowest height to the highest', pngPath)
    .option('--colours <file.png>', 'the ground and the ocean, without light or clouds', pngPath)
    .option('--json <file>', 'the planet file, with every default filled in')
    .option('--width <pixels>', 'of the maps, which are half as high', mapWidth, USUAL_MAP_COLUMNS)
    .addHelpText('after', examples(EXPORT, 'planet export --preset alien --json alien.json'))
    .action(exportPlanet);
}

export const cli: CliPart = { addCommands };
