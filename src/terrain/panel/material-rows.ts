// The Paint tool's part of the Terrain panel: a swatch for each material, and a folder that edits the chosen one.
import type GUI from 'lil-gui';
import { ImagePlus, X } from 'lucide';
import { notify, reportFailure, runCommand, setParam, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { button, chooseFiles, element, setText } from '../../ui/dom';
import type { PageCommand, PageContext } from '../../ui/page';
import { reveal } from '../../ui/palette/entries';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { addColour } from '../../ui/rows';
import {
  hasRules,
  MATERIALS,
  materialsOf,
  TEXTURE_SIDE,
  tileColoursOf,
  TOOLS,
  type GroundMaterial,
  type GroundTexture,
  type Material,
} from '../core';
import {
  chosenMaterialIdIn,
  chosenMaterialIn,
  editMaterial,
  PAINT_MATERIAL_ID,
  SCULPT_MODE_ID,
  stockMaterialIn,
  TOOL_PARAM_ID,
  USUAL_TEXTURE_METERS,
} from '../model';
import { createNameField } from './name-field';
import { readTexture, TEXTURE_EXTENSIONS } from './read-texture';

const SWATCH_PIXELS = 64;

export const cssOf = (hex: number): string => `#${hex.toString(16).padStart(6, '0')}`;

async function loadTexture(store: Store, id: Material, file: File): Promise<void> {
  const before = materialsOf(store.getState().level.terrain.shading)[MATERIALS.indexOf(id)]!;
  const { texture, isShrunk } = await readTexture(file, before.texture?.widthMeters ?? USUAL_TEXTURE_METERS);
  editMaterial(store, `Give ${before.name} a texture`, id, { texture });
  if (isShrunk)
    notify(store, 'info', `${file.name} is kept at ${TEXTURE_SIDE} pixels a side, the limit for a texture.`);
}

export const EDIT_MATERIALS: PageCommand = {
  id: 'terrain.editMaterials',
  label: 'Edit the ground materials',
  help: 'Their names, colours and textures, and the slopes and heights at which they lie',
  keywords: 'splat rules snow line biome auto landscape layers',
  place: 'Terrain › Paint',
  purposes: TOOLS.paint.purposes,
  run({ store }) {
    setParam(store, 'mode', SCULPT_MODE_ID);
    setParam(store, TOOL_PARAM_ID, 'paint');
    // This row has no field, so the keys stay with the view.
    reveal(document.querySelector<HTMLElement>('.material-where')!);
  },
};

export const CHOOSE_TEXTURE: PageCommand = {
  id: 'terrain.chooseTexture',
  label: 'Use my own texture…',
  help: "A PNG, JPEG or WebP picture that repeats, in place of the chosen material's colour",
  keywords: 'ground material image import',
  icon: ImagePlus,
  place: 'Terrain › Paint',
  purposes: TOOLS.paint.purposes,
  run(context) {
    const { store } = context;
    runCommand(context, EDIT_MATERIALS);
    const id = chosenMaterialIdIn(store.getState());
    chooseFiles(TEXTURE_EXTENSIONS, false, ([file]) => {
      if (file) reportFailure(store, loadTexture(store, id, file));
    });
  },
};

function drawTexture(canvas: HTMLCanvasElement, { pixels }: GroundTexture): void {
  const step = TEXTURE_SIDE / SWATCH_PIXELS;
  const image = new ImageData(SWATCH_PIXELS, SWATCH_PIXELS);
  for (let pixel = 0; pixel < SWATCH_PIXELS ** 2; pixel++) {
    const from = 4 * step * (Math.floor(pixel / SWATCH_PIXELS) * TEXTURE_SIDE + (pixel % SWATCH_PIXELS));
    image.data.set([...pixels.subarray(from, from + 3), 255], 4 * pixel);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

function createSwatch(store: Store, id: Material, index: number): HTMLElement {
  const swatch = button({ label: id, run: () => setParam(store, PAINT_MATERIAL_ID, id) });
  const canvas = Object.assign(element('canvas'), { width: SWATCH_PIXELS, height: SWATCH_PIXELS });
  const chip = element('div', 'chip', canvas);
  const materialIn = ({ level }: State): GroundMaterial => materialsOf(level.terrain.shading)[index]!;
  swatch.prepend(chip);
  watch(store, materialIn, ({ name, colour, texture }) => {
    setText(swatch.querySelector('span')!, name);
    swatch.ariaLabel = name;
    swatch.title = `Paint with ${name}. Ctrl or Cmd wears paint off.`;
    chip.style.background = cssOf(colour);
    canvas.hidden = !texture;
    if (texture) drawTexture(canvas, texture);
  });
  watch(store, chosenMaterialIdIn, (chosen) => (swatch.ariaPressed = String(chosen === id)));
  return swatch;
}

function addNameRow(folder: GUI, store: Store): void {
  const input = createNameField(
    'Material name',
    () => chosenMaterialIn(store.getState()).name,
    (name) => editMaterial(store, 'Rename a material', chosenMaterialIdIn(store.getState()), { name }),
  );
  input.title = 'Rename the material';
  watch(store, chosenMaterialIn, ({ name }) => (input.value = name));
  addRow(folder, 'material-name', input);
}

function addLookRows(folder: GUI, context: PageContext): void {
  const { store } = context;
  const chosenId = (): Material => chosenMaterialIdIn(store.getState());
  const hasTexture = (state: State): boolean => chosenMaterialIn(state).texture !== undefined;
  const colour = addColour(
    folder,
    store,
    { label: 'Colour', help: "The chosen material's colour. Roads are a paler shade of the second material." },
    {
      read: (state) => cssOf(chosenMaterialIn(state).colour),
      initialIn: (state) => cssOf(stockMaterialIn(state).colour),
      write: (css, gesture) =>
        editMaterial(store, 'Change Colour', chosenId(), { colour: parseInt(css.slice(1), 16) }, gesture),
    },
  );
  const pattern = bindParams(folder, store, ['material.pattern']);
  const choose = addRow(folder, 'calls wide', commandButton(context, CHOOSE_TEXTURE));
  showWhile(store, (state) => !hasTexture(state), [colour, ...pattern, choose]);

  const replace = button({
    label: 'Texture',
    help: 'Choose another picture',
    run: () => runCommand(context, CHOOSE_TEXTURE),
  });
  const remove = button({
    label: 'Remove the texture',
    icon: X,
    isIconOnly: true,
    run: () => editMaterial(store, 'Remove a texture', chosenId(), { texture: undefined }),
  });
  watch(store, chosenMaterialIn, ({ texture }) => setText(replace.querySelector('span')!, texture?.fileName ?? ''));
  const file = addRow(folder, 'material-texture', replace, remove);
  showWhile(store, hasTexture, [file, ...bindParams(folder, store, ['material.textureSize'])]);
}

/** Warcraft maps and levels cut from a planet. */
function hasOwnColours({ level: { terrain } }: State): boolean {
  return (terrain.colour ?? terrain.picture ?? tileColoursOf(terrain)) !== undefined;
}

function whereInWords(state: State): string {
  const material = chosenMaterialIn(state);
  if (hasOwnColours(state)) return 'This level has colours of its own, so rules do not show on it.';
  if (material.isBase) return 'It is the base, which lies under all the others.';
  return hasRules(material)
    ? 'It lies where all of its rules hold.'
    : 'Without a rule, it lies only where you paint it.';
}

function addRuleRows(folder: GUI, store: Store): void {
  function addWhile(isShown: (material: GroundMaterial) => boolean, ...names: string[]): void {
    const rows = bindParams(
      folder,
      store,
      names.map((name) => `material.${name}`),
    );
    const takesRules = (state: State): boolean => !hasOwnColours(state) && !chosenMaterialIn(state).isBase;
    showWhile(store, (state) => takesRules(state) && isShown(chosenMaterialIn(state)), rows);
  }
  const where = addRow(folder, 'help material-where');
  watch(store, whereInWords, (text) => setText(where, text));
  addWhile(() => true, 'slopeRule');
  addWhile(({ minSlopeDegrees }) => minSlopeDegrees !== null, 'minSlope');
  addWhile(({ maxSlopeDegrees }) => maxSlopeDegrees !== null, 'maxSlope');
  addWhile(({ minSlopeDegrees }) => minSlopeDegrees !== null, 'spreadsUphill');
  addWhile(() => true, 'heightRule');
  addWhile(({ minHeightMeters }) => minHeightMeters !== null, 'minHeight');
  addWhile(({ maxHeightMeters }) => maxHeightMeters !== null, 'maxHeight');
  addWhile(({ minHeightMeters }) => minHeightMeters !== null, 'slidesOff');
  addWhile(() => true, 'shore', 'base');
}

export function addMaterialSwatches(panel: GUI, store: Store): HTMLElement {
  const swatches = addRow(panel, 'material-swatches', ...MATERIALS.map((id, index) => createSwatch(store, id, index)));
  return Object.assign(swatches, { role: 'group', ariaLabel: 'Material' });
}

export function addMaterialFolder(panel: GUI, context: PageContext): HTMLElement {
  const { store } = context;
  const folder = panel.addFolder('Edit material').close();
  addNameRow(folder, store);
  addLookRows(folder, context);
  addRuleRows(folder, store);
  return folder.domElement;
}
