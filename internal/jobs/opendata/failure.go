package opendata

import (
	"errors"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/publish"
)

// failure is why an import failed, in words that the public may read: with no path, address or command in them.
type failure string

func (f failure) Error() string { return string(f) }

const (
	unreachable failure = "its server could not be reached"
	noCopy      failure = "this site was given no copy of it"
	brokeOff    failure = "the import broke off again and again"
	conflicts   failure = "it conflicts with a benchmark that the site has already"
	notStored   failure = "the site could not store it"
	internal    failure = "something went wrong in the site itself"
)

func publicCause(err error) failure {
	if known, ok := errors.AsType[failure](err); ok {
		return known
	}
	if download, ok := errors.AsType[*dataset.DownloadError](err); ok {
		if download.Unreachable {
			return unreachable
		}
		return failure(download.Summary)
	}
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		return failure(oneLine(problems))
	}
	// An importer names files by their paths in the data set alone.
	if coded, ok := errors.AsType[*benchmark.Error](err); ok && coded.Code == benchmark.Invalid {
		return failure(oneLine(coded))
	}
	switch {
	case benchmark.CodeOf(err) == benchmark.Conflict:
		return conflicts
	case publish.IsOutage(err):
		return notStored
	}
	return internal
}

// oneLine cuts a list of problems down to its heading and the first of them.
func oneLine(err error) string {
	heading, list, _ := strings.Cut(err.Error(), "\n")
	first, _, _ := strings.Cut(list, "\n")
	return strings.TrimSpace(heading + " " + strings.TrimSpace(first))
}
