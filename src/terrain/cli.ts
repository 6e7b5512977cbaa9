import { InvalidArgumentError, Option, type Command } from 'commander';
import { GROUND_INPUT_HELP, readGroundInput, withReadFlags, type ReadFlags } from '../cli/ground-input';
import { examples } from '../cli/help';
import { print, warn } from '../cli/io';
import { numberWithin } from '../cli/options';
import { checkTargets, isStream } from '../cli/output-target';
import { createOutputWriter } from '../cli/outputs';
import type { CliPart } from '../cli/part';
import { showProgress } from '../cli/progress';
import { staleSidecarWarnings } from '../cli/sidecars';
import { extensionOf } from '../common/bytes';
import {
  createRegistry,
  extensionsInWords,
  figuresInWords,
  levelWithFile,
  SCENE_EXPORT_ID,
  terrainIn,
  writableExtensions,
  writeLevelAs,
  type Registry,
} from '../store';
import {
  ENGINE_PRESETS,
  formatNamed,
  isHeightmapName,
  layerStatistics,
  MAP_FITS,
  sameSize,
  SCENE_ERROR_RANGE,
  SCENE_TEXTURE_SIZES,
  type MapFit,
  type PresetName,
} from './core';
import { mechanic } from './model';

interface ConvertFlags extends ReadFlags {
  readonly preset?: PresetName;
  readonly scene?: true;
  readonly error?: number;
  readonly texture?: string;
  readonly fit?: MapFit;
  /** The output's extension, for a pipe whose name has none. */
  readonly to?: string;
}

async function info(registry: Registry, path: string, flags: ReadFlags): Promise<void> {
  const { columns, rows, cellMeters, heightMeters } = terrainIn(await readGroundInput(registry, path, flags));
  const { min, max, mean } = layerStatistics(heightMeters);
  const figures = { columns, rows, cellMeters, minMeters: min, maxMeters: max, meanMeters: mean };
  await print([`${JSON.stringify(figures, null, 2)}\n`]);
}

/** The name whose extension chooses the format. */
function formatNameOf(outPath: string, { to }: ConvertFlags): string {
  return to === undefined || to === extensionOf(outPath) ? outPath : `${outPath}.${to}`;
}

async function convert(registry: Registry, inPath: string, outPath: string, flags: ConvertFlags): Promise<void> {
  const { range, size, preset, scene, error, texture, fit } = flags;
  const outName = formatNameOf(outPath, flags);
  checkTargets([outPath]);
  const hasOutputRange = preset !== undefined || formatNamed(outName)?.hasRange === true;
  const opened = await readGroundInput(registry, inPath, flags, hasOutputRange ? ['range', 'size'] : ['size']);
  const usedByReader = (opened.kind === 'terrain' && opened.usedSettings) || [];
  // The size of a RAW that had to be shrunk is more than can be written.
  const isSizeForOutput = size && (!usedByReader.includes('size') || sameSize(size, terrainIn(opened)));
  const exporterId = scene ? SCENE_EXPORT_ID : (preset ?? extensionOf(outName));
  const written = await writeLevelAs(registry, exporterId, levelWithFile(registry, opened), outName, {
    ...(range && { range }),
    ...(isSizeForOutput && { size }),
    ...(error && { errorMeters: error }),
    ...(texture && { texturePixels: Number(texture) }),
    ...(fit && { fit }),
    onProgress: showProgress(`Writing ${outPath}`),
  });
  if (preset && size && !usedByReader.includes('size'))
    warn([`The ${preset} preset chooses the number of vertices, so --size was not used.`]);
  if (scene && size && !usedByReader.includes('size'))
    warn(['A scene is simplified by --error, so --size was not used.']);
  await createOutputWriter([inPath]).write([{ path: outPath, bytes: written.bytes }]);
  warn([...figuresInWords(outPath, written), ...written.warnings, ...staleSidecarWarnings(outPath)]);
}

function addInfoCommand(program: Command, registry: Registry): void {
  withReadFlags(program.command('info'))
    .description("print a terrain's size and heights as JSON")
    .argument('<file>', GROUND_INPUT_HELP)
    .addHelpText('after', examples('info map.w3x', 'info hills.png --range 0,300 --cell 2'))
    .action((path: string, flags: ReadFlags) => info(registry, path, flags));
}

function addConvertCommand(program: Command, registry: Registry): void {
  const extensions = writableExtensions(registry);
  function outputPath(path: string): string {
    if ([...extensions, 'zip'].includes(extensionOf(path)) || isStream(path)) return path;
    throw new InvalidArgumentError(`It must end in one of ${extensionsInWords(extensions)}.`);
  }
  withReadFlags(program.command('convert'), 'the vertices of a RAW that is read; any other input is resampled to them')
    .description('convert a terrain or level, by extension')
    .argument('<in>', GROUND_INPUT_HELP)
    .argument('<out>', `${extensionsInWords(extensions)}, or .zip with --preset`, outputPath)
    .addOption(
      new Option('--preset <engine>', "an engine's grid; a .zip gets material maps, props and a script").choices(
        Object.keys(ENGINE_PRESETS),
      ),
    )
    .addOption(new Option('--scene', 'a .glb gets the whole level, and not only the ground').conflicts('preset'))
    .option('--error <metres>', "how far a scene's ground may be from the true one", numberWithin(SCENE_ERROR_RANGE))
    .addOption(
      new Option('--texture <pixels>', "a scene's ground textures, along the longer side").choices(
        SCENE_TEXTURE_SIZES.map(String),
      ),
    )
    .addOption(new Option('--fit <way>', 'for an .sdz whose level is no whole map (default: pad)').choices(MAP_FITS))
    .addOption(
      new Option('--to <extension>', 'the format to send to a pipe or to /dev/stdout').choices([...extensions, 'zip']),
    )
    .addHelpText(
      'after',
      examples(
        'convert hills.png hills.asc --range 0,300 --cell 2',
        'convert map.w3x map.zip --preset unity',
        'convert valley.sandtable valley.glb --scene',
        'convert valley.sandtable valley.sdz --fit crop',
      ),
    )
    .action(async (inPath: string, outPath: string, flags: ConvertFlags, command: Command) => {
      const extension = extensionOf(formatNameOf(outPath, flags));
      if (extension !== extensionOf(outPath) && !isStream(outPath))
        command.error("error: --to is for a pipe, and a file's format follows its name");
      if (!extension) command.error(`error: say with --to which format to send to ${outPath}`);
      if (!flags.preset && extension === 'zip') command.error('error: a .zip needs --preset');
      if (flags.scene && extension !== 'glb') command.error('error: --scene writes a .glb');
      if (!flags.scene && (flags.error ?? flags.texture)) command.error('error: --error and --texture need --scene');
      if (flags.fit && extension !== 'sdz') command.error('error: --fit is for an .sdz');
      await convert(registry, inPath, outPath, flags);
    });
}

/** Loading the other mechanics takes longer than converting a small heightmap, which needs none of them. */
function namesOnlyHeightmaps([command, ...words]: readonly string[]): boolean {
  const [inPath = '', outPath = ''] = words;
  const writesHeightmap = isHeightmapName(outPath) && formatNamed(outPath)?.writer !== undefined;
  return isHeightmapName(inPath) && (command === 'info' || (command === 'convert' && writesHeightmap));
}

export const cli: CliPart = {
  async addCommands(program, loadRegistry) {
    // It is needed before the words are parsed, since the help of `convert` lists what every mechanic can write.
    const registry = namesOnlyHeightmaps(process.argv.slice(2)) ? createRegistry([mechanic]) : await loadRegistry();
    addInfoCommand(program, registry);
    addConvertCommand(program, registry);
  },
};
