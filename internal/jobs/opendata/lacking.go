package opendata

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
)

// Lacking lists the sets of which a site has not every benchmark in this release's version, or whose import is unfinished.
// A version counts even if a correction has followed it.
func Lacking(ctx context.Context, s *store.Store, sets []dataset.Dataset) ([]dataset.Dataset, error) {
	revisions, err := s.Revisions(ctx)
	if err != nil {
		return nil, err
	}
	imports, err := s.Imports(ctx)
	if err != nil {
		return nil, err
	}
	return lists.Filter(sets, func(set dataset.Dataset) bool {
		_, unfinished := imports[set.Name]
		return unfinished || !hasVersions(revisions, set.Versions)
	}), nil
}

func hasVersions(revisions benchmark.History, labels map[string]string) bool {
	for id, label := range labels {
		if !slices.ContainsFunc(revisions, func(r benchmark.Revision) bool { return r.BenchmarkID == id && r.Version == label }) {
			return false
		}
	}
	return true
}

// IsSmallerCopy reports whether bundles are a partial copy of a set, with fewer prompts than the site shows already.
func IsSmallerCopy(ctx context.Context, s *store.Store, set dataset.Dataset, bundles []benchmark.Bundle) (bool, error) {
	for _, bundle := range bundles {
		copied := bundle.Benchmark
		history, err := s.History(ctx, copied.ID)
		if err != nil {
			return false, err
		}
		if copied.Version == set.Versions[copied.ID] || len(history) == 0 {
			continue
		}
		shown, err := s.Version(ctx, history.Head().VersionID)
		if err != nil {
			return false, err
		}
		if len(copied.Prompts) < len(shown.Prompts) {
			return true, nil
		}
	}
	return false, nil
}
