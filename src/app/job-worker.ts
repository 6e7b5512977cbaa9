import { MECHANICS } from '../mechanics';
import { serveJobs } from './serve-jobs';

serveJobs(MECHANICS);
