import type { Page } from '../ui/page';

export const page: Page = {
  start: () => ({}),
};
