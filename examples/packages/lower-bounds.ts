// How much data does it take to find 3 variables among 1,000, each worth a variance of 1?
import { describePlan, planSampleSize, type Query } from '@vs/lower-bounds'

const query: Query = { d: 1000, relevant: 3, kappa: 1, smoothness: 2, n: 20 }
console.log(describePlan(planSampleSize(query)).join('\n'))
