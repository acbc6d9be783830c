//go:build unix && soak

package e2e

// A round of kills is four on each kind of database.
const killRounds, killsPerRecovery, replicaRounds = 7, 1, 5

// The mirror holds every data set, and the import is killed again and again.
const mirroredMegabytes, openDataKills = 1000, 6
