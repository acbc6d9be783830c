//go:build unix && !soak

package e2e

// The round's four kills follow one another at once, so that only one lease is waited out.
const killRounds, killsPerRecovery, replicaRounds = 1, 4, 1

// Only the smallest data sets are offered, and the import is killed once.
const offeredMegabytes, openDataKills = 5, 1
