import { MECHANICS } from '../mechanics';
import { PAGES } from './pages';
import { startApp } from './start';

startApp({
  mechanics: MECHANICS,
  pages: PAGES,
  startWorker: () => new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' }),
  loadViewer: async () => (await import('virtual:viewer')).default,
});
