import { PAGES } from '../../src/app/pages';
import { startApp } from '../../src/app/start';
import { MECHANICS } from '../../src/mechanics';
import { mechanic } from './model';
import { page } from './page';

startApp({
  mechanics: [...MECHANICS, mechanic],
  pages: [...PAGES, page],
  startWorker: () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
});
