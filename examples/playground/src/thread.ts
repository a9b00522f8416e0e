import { serveTasks } from '@vs/workers/thread'
import { catalog } from './catalog'

serveTasks(catalog)
