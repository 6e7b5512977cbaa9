// Says what the map will be and what it cannot hold, and asks how to fit a level that is no whole map.
import { counted } from '../../common/text';
import type { ExportRequest, State } from '../../store';
import { columnAt, MAX_SIDE_SQUARES, rowAt, type MapFit } from '../../terrain/core';
import { showForm } from '../../ui/form-dialog';
import { drawThumbnail } from '../../ui/thumbnail';
import { ELMOS_PER_METER, loadMapFiles } from '../core';
import { SDZ_EXPORT_ID } from '../model';

const FIT_VERBS = { pad: 'Pad to', crop: 'Crop to' };
const LEADS = {
  new: 'A map that the engine plays as it is. Put it in the maps folder of Spring or Recoil.',
  opened: 'The map that was opened, with your edits. Whatever you have not edited stays as it was.',
};
const CARRIED_NOTE = 'The map also holds the level, without your scripts and tables, so it opens here again.';

const asSentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export async function askAboutMap({ level }: State): Promise<ExportRequest | undefined> {
  const { mapFrameFor, openedSmfOf, planMap, sizeInGameWords } = await loadMapFiles();
  const { terrain } = level;
  const isOpened = openedSmfOf(level) !== undefined;
  const frames = { pad: mapFrameFor(terrain, 'pad'), crop: mapFrameFor(terrain, 'crop') };
  const choiceOf = (fit: MapFit): string => `${FIT_VERBS[fit]} ${sizeInGameWords(frames[fit])}`;
  const canPad = Math.max(frames.pad.squaresEast, frames.pad.squaresSouth) <= MAX_SIDE_SQUARES;
  const fit = {
    label: 'Fit',
    help: "A map's sides are multiples of 1024 elmos. Padding repeats the level's edge. The ground is never stretched.",
    choices: { pad: choiceOf('pad'), crop: choiceOf('crop') },
    value: canPad ? 'pad' : 'crop',
  };
  const hasChoice = !isOpened && sizeInGameWords(frames.pad) !== sizeInGameWords(frames.crop);
  const fitOf = (values: { readonly fit?: unknown }): MapFit => (values.fit === 'crop' ? 'crop' : 'pad');

  const values = await showForm({
    title: 'Export a Spring map',
    lead: isOpened ? LEADS.opened : LEADS.new,
    confirm: 'Download',
    fields: { ...(hasChoice && { fit }) },
    review(chosen, form) {
      const { frame, starts, metalSpots, vents, props, boxes, warnings } = planMap(level, fitOf(chosen));
      const { squaresEast, squaresSouth, northWest } = frame;
      const kept = {
        firstColumn: columnAt(terrain, northWest.x),
        firstRow: rowAt(terrain, northWest.z + squaresSouth),
        columns: squaresEast / terrain.cellMeters + 1,
        rows: squaresSouth / terrain.cellMeters + 1,
      };
      drawThumbnail(form.picture, terrain, kept);
      const holds = [
        counted(starts.length, 'start'),
        counted(metalSpots.length, 'metal spot'),
        counted(vents.length, 'vent'),
        counted(props.length + boxes.length, 'feature'),
      ];
      return {
        ...(!isOpened && !terrain.picture && { summary: CARRIED_NOTE }),
        figures: [
          ['Name', level.name],
          ['Map size', sizeInGameWords(frame)],
          ['Texture', `${squaresEast * ELMOS_PER_METER} × ${squaresSouth * ELMOS_PER_METER} pixels`],
          ['It holds', holds.filter((words) => !words.startsWith('0 ')).join(', ')],
        ],
        warnings: warnings.map(asSentence),
      };
    },
  });
  return values && { exporterId: SDZ_EXPORT_ID, options: { fit: fitOf(values) } };
}
