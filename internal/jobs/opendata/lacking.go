package opendata

import (
	"context"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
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
	histories := revisions.ByBenchmark()
	return lists.Filter(sets, func(set dataset.Dataset) bool {
		_, unfinished := imports[set.Name]
		return unfinished || !hasVersions(histories, set.Versions)
	}), nil
}

func hasVersions(histories map[string]benchmark.History, labels map[string]string) bool {
	for id, label := range labels {
		if !histories[id].HasVersion(label) {
			return false
		}
	}
	return true
}

// CheckReplaceable fails where importing a set would displace a default version that a maintainer made: a benchmark of their own
// under the same id, or a corrected one. That takes an import of the set by name.
func CheckReplaceable(ctx context.Context, s *store.Store, set dataset.Dataset) error {
	for _, id := range slices.Sorted(maps.Keys(set.Versions)) {
		history, err := s.History(ctx, id)
		if err != nil {
			return err
		}
		label := set.Versions[id]
		if len(history) == 0 || history.HasVersion(label) {
			continue
		}
		current := history.Head().Version
		whole := dataset.WholeLabel(current)
		fromPaper := papers.IsLabel(current) && slices.Contains(papers.IDs(), id)
		if !fromPaper && whole != label && !slices.Contains(set.EarlierVersions, whole) {
			return benchmark.Errorf(benchmark.Conflict, "version %s of %s is this site's own; `cultureboard import %s` replaces it as the default",
				text.Quote(current), id, set.Name)
		}
	}
	return nil
}

// IsWorseCopy reports whether bundles are a partial or changed copy of a set, where the site has the pinned version or more prompts.
func IsWorseCopy(ctx context.Context, s *store.Store, set dataset.Dataset, bundles []benchmark.Bundle) (bool, error) {
	for _, bundle := range bundles {
		copied := bundle.Benchmark
		history, err := s.History(ctx, copied.ID)
		if err != nil {
			return false, err
		}
		if copied.Version == set.Versions[copied.ID] || len(history) == 0 {
			continue
		}
		if history.HasVersion(set.Versions[copied.ID]) {
			return true, nil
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
