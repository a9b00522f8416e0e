// How many bins should a histogram of the cars' weights have? The data calibrate the penalty.
import { type ModelRow, slopeHeuristic } from '@vs/slope-heuristic'
import { cars } from './real-data'

const weights = cars.map((car) => car.Weight_in_lbs)
const [low, high] = [Math.min(...weights), Math.max(...weights) + 1]

function histogram(bins: number): ModelRow {
  const width = (high - low) / bins
  const shares: number[] = Array(bins).fill(0)
  for (const weight of weights) shares[Math.floor((weight - low) / width)] += 1 / weights.length
  const fit = shares.reduce((sum, share) => sum + (share && share * Math.log(share / width)), 0)
  return { model: `${bins} bins`, pen: bins / weights.length, complexity: bins, contrast: -fit }
}

const { summary, warnings } = slopeHeuristic(Array.from({ length: 80 }, (_, i) => histogram(i + 1)))
console.log(summary)
for (const { message } of warnings) console.log(message)
