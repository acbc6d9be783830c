//go:build !amd64

package encoder

func kernelsHere() []kernel { return nil }
