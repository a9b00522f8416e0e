// One bundle starts sooner than a hundred modules, on the main thread and on every other.
import { releaseCommand } from '../../../scripts/bundle'

releaseCommand('packages/cli/dist')
