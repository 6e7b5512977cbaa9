// The Place panel. It shows the rows of the tool in hand, and those of the selection.
import type GUI from 'lil-gui';
import { counted } from '../../common/text';
import { chosenTool, watch, type State, type Store } from '../../store';
import { lengthInWords } from '../../terrain/core';
import type { PageContext } from '../../ui/page';
import { addHelp, addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { measure, modelOf, plantableTypesOf, withKindToggled, type Measurement } from '../core';
import {
  hasPlaceTool,
  hasThingTool,
  isPlacing,
  kindInHand,
  kindToPlace,
  PLACE_MODE,
  PROP,
  scatteredKindsIn,
  updatePlaceSettings,
} from '../model';
import { createPlacedList } from './list';
import { addMapPanel } from './map-panel';
import { addModelRows, createPalette } from './palette';
import { addSelectionRows } from './selection-rows';
import './place.css';

const TAPE_ROWS = {
  levelMeters: 'On the map',
  straightMeters: 'Straight',
  walkedMeters: 'Over the ground',
  riseMeters: 'Rise',
};

const withTool =
  (...tools: string[]) =>
  ({ ui }: State): boolean =>
    hasPlaceTool(ui, ...tools);

function followsSymmetry(state: State): boolean {
  if (!hasThingTool(state.ui)) return withTool('scatter', 'erase')(state);
  return kindInHand(state)?.followsSymmetry ?? state.ui.selection.some(({ kind }) => kind.followsSymmetry);
}

const hasMapTypes = ({ level }: State): boolean => plantableTypesOf(level).length > 0;
const plantsMapTypes = (state: State): boolean => withTool('scatter')(state) && hasMapTypes(state);
const holdsMapType = (state: State): boolean =>
  hasMapTypes(state) && !modelOf(state.level.placement, kindToPlace(state));

/** The last one stays. */
function toggleMapType(store: Store, id: string): void {
  const chosen = scatteredKindsIn(store.getState());
  const mapTypes = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
  if (mapTypes.length > 0) updatePlaceSettings(store, { mapTypes });
}

/** The Prop tool has one kind in hand, and Scatter a mix. */
function addPalette(panel: GUI, context: PageContext): void {
  const { store } = context;
  const isScattering = withTool('scatter');
  const palette = createPalette(context, {
    isChosen: (state, kind) =>
      isScattering(state) ? scatteredKindsIn(state).includes(kind) : kindToPlace(state) === kind,
    choose(kind) {
      const state = store.getState();
      if (plantsMapTypes(state)) toggleMapType(store, kind);
      else updatePlaceSettings(store, isScattering(state) ? withKindToggled(state.ui.place, kind) : { kind });
    },
  });
  panel.$children.append(palette);
  watch(store, plantsMapTypes, (isOn) => palette.classList.toggle('plants-map-types', isOn));
  showWhile(store, withTool(PROP.id, 'scatter'), [palette]);
}

function addScatterRows(panel: GUI, store: Store): void {
  const ids = (...names: string[]): string[] => names.map((name) => `scatter.${name}`);
  // On a Warcraft level the map's types decide the spacing and the sizes.
  const scattersFreely = (state: State): boolean => withTool('scatter')(state) && !hasMapTypes(state);
  for (const name of ['kind', 'radius', 'spacing', 'density', 'scale', 'variation']) {
    const isForAll = name === 'radius' || name === 'density';
    showWhile(store, isForAll ? withTool('scatter') : scattersFreely, bindParams(panel, store, ids(name)));
  }
  showWhile(store, withTool('erase'), bindParams(panel, store, ['erase.radius']));
  showWhile(store, followsSymmetry, bindParams(panel, store, ['brush.symmetry']));
  showWhile(store, withTool('scatter', 'erase'), [
    addReadout(panel, store, 'On the level', ({ level }) => counted(level.placement.props.length, 'prop')),
  ]);
  const ground = panel.addFolder('Slope and height').close();
  bindParams(ground, store, ids('slopeMin', 'slopeMax'));
  showWhile(store, scattersFreely, bindParams(ground, store, ['place.tilt']));
  bindParams(ground, store, ids('limitsHeight'));
  showWhile(store, ({ ui }) => ui.place.limitsHeight, bindParams(ground, store, ids('heightMin', 'heightMax')));
  showWhile(store, withTool('scatter'), [ground.domElement]);
}

function addSnapRows(panel: GUI, store: Store): void {
  const canSnap = ({ ui }: State): boolean => hasThingTool(ui) || hasPlaceTool(ui, PROP.id);
  showWhile(store, canSnap, bindParams(panel, store, ['place.snap']));
  showWhile(
    store,
    (state) => canSnap(state) && state.ui.place.snaps,
    bindParams(panel, store, ['place.grid', 'place.angle']),
  );
}

function tapeFigure({ level, ui }: State, key: keyof Measurement): string {
  if (!ui.tape || !hasPlaceTool(ui, 'tape')) return '';
  const meters = measure(level.terrain, ...ui.tape)[key];
  return lengthInWords(level, meters, 2);
}

function addTapeRows(panel: GUI, store: Store): void {
  const rows = Object.entries(TAPE_ROWS).map(([key, label]) =>
    addReadout(panel, store, label, (state) => tapeFigure(state, key as keyof Measurement)),
  );
  showWhile(store, (state) => withTool('tape')(state) && state.ui.tape !== null, rows);
}

function helpIn(state: State): string {
  if (withTool(PROP.id)(state) && holdsMapType(state)) return "Click to plant one on the World Editor's grid.";
  return (isPlacing(state) && chosenTool(state)?.help) || '';
}

export function addPlacePanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Place', order: 20, opensIn: PLACE_MODE.id, isShown: isPlacing });
  addHelp(panel, store, helpIn);
  // The list is above the selection's rows, so that it holds still under the pointer as those come and go.
  showWhile(store, withTool('select'), [addRow(panel, '', createPlacedList(store))]);
  const isTouched = matchMedia('(any-pointer: coarse)').matches;
  const offersSeveral = (state: State): boolean =>
    withTool('select')(state) && (isTouched || state.ui.place.addsToSelection);
  showWhile(store, offersSeveral, bindParams(panel, store, ['place.selectSeveral']));
  addPalette(panel, context);
  showWhile(store, withTool(PROP.id), bindParams(panel, store, ['place.size', 'place.heading']));
  showWhile(
    store,
    (state) => withTool(PROP.id)(state) && !holdsMapType(state),
    bindParams(panel, store, ['place.tilt']),
  );
  const warnsOfModel = (state: State): boolean =>
    withTool(PROP.id)(state) && hasMapTypes(state) && !holdsMapType(state);
  showWhile(store, warnsOfModel, [
    addRow(panel, 'help', 'A Warcraft map cannot hold a model of your own, so export leaves it out.'),
  ]);
  addScatterRows(panel, store);
  addSnapRows(panel, store);
  addModelRows(panel, context, withTool(PROP.id));
  addTapeRows(panel, store);
  addSelectionRows(panel, context);
  addMapPanel(context);
}
