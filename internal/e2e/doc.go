// Package e2e holds the tests that run the built program as separate processes, and then kill it, or take its database
// or its disk away. One round runs with the other tests; the build tag soak runs them in full.
package e2e
