//go:build unix && soak

package e2e

// A round of kills is four on each kind of database.
const killRounds, killsPerRecovery, replicaRounds = 7, 1, 5

// Every data set is offered, and the import is killed again and again.
const offeredMegabytes, openDataKills = 1000, 6
