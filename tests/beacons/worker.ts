import { serveJobs } from '../../src/app/serve-jobs';
import { MECHANICS } from '../../src/mechanics';
import { mechanic } from './model';

serveJobs([...MECHANICS, mechanic]);
