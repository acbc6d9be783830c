package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/preview"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

const (
	fetchesAtOnce = 4
	// maxUnanswered fetches in a row stop the run, which would otherwise wait for every link on a host that is down.
	maxUnanswered = 8
	// draftPrefix starts the name of a copy that is not yet whole and checked.
	draftPrefix = "fetching-"
)

// linkCache keeps a copy of each linked file. Replies are found by a sample's content, so a run that resumes needs the files again.
type linkCache struct {
	*run
	folder     string
	fetcher    preview.Fetcher
	unanswered atomic.Int64
}

// fetchLinks gives each linked sample the path of a copy, or the reason why it has none.
func (r *run) fetchLinks(ctx context.Context, samples []*sample) error {
	c := &linkCache{run: r, folder: filepath.Join(r.Calls.CacheDir, "linked")}
	lacking := map[string][]*sample{}
	for _, s := range samples {
		if s.link == "" {
			continue
		}
		s.path = c.find(s.link)
		if s.path == "" {
			lacking[s.link] = append(lacking[s.link], s)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	waiting := slices.Concat(slices.Collect(maps.Values(lacking))...)
	what := fmt.Sprintf("%s from %s into %s", text.Count(len(lacking), "linked file"), text.Join(hostsOf(waiting)), c.folder)
	if r.Calls.DryRun {
		r.session.Note("A real run would first fetch %s. Each is counted here as new to the judge.", what)
		for _, s := range waiting {
			s.media.Hash = s.link // stands in for the content, by which calls are told apart
		}
		return nil
	}
	r.session.Note("Fetching %s.", what)
	c.fetcher = preview.Fetcher{
		Hosts: hostsOf(slices.Concat(r.found, samples)), Bytes: r.Limits.Media.Bytes, Timeout: r.Calls.Timeout,
		UserAgent: "Cultureboard (judging a model's samples)",
	}
	return c.fetchAll(ctx, lacking)
}

// hostsOf lists the hosts that samples link to. A redirect may lead only to these, which the user can see in the manifest.
func hostsOf(samples []*sample) preview.Hosts {
	hosts := map[string]bool{}
	for _, s := range samples {
		if s.link != "" {
			hosts[preview.HostOf(s.link)] = true
		}
	}
	return slices.Sorted(maps.Keys(hosts))
}

// stem is a copy's path without its ending, which is that of its content, since a link's own may be absent or wrong.
func (c *linkCache) stem(link string) string {
	return filepath.Join(c.folder, benchmark.PreviewKey(link))
}

// find is the path of a link's copy, or "".
func (c *linkCache) find(link string) string {
	for _, extension := range slices.Concat(extensions["image"], extensions["video"]) {
		if _, err := os.Stat(c.stem(link) + extension); err == nil {
			return c.stem(link) + extension
		}
	}
	return ""
}

func (c *linkCache) fetchAll(ctx context.Context, byLink map[string][]*sample) error {
	if err := os.MkdirAll(c.folder, 0o750); err != nil {
		return cannotKeepCopies(err)
	}
	tempfile.RemoveAbandoned(c.folder, draftPrefix)
	bar := c.session.Start("Files", int64(len(byLink)))
	defer bar.Finish()
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(fetchesAtOnce)
	for _, link := range slices.Sorted(maps.Keys(byLink)) {
		if working.Err() != nil {
			break
		}
		group.Go(func() error {
			copied, failure := c.fetch(working, link)
			for _, s := range byLink[link] {
				s.path, s.err = copied, failure
			}
			bar.Increment()
			return c.reasonToStop(link, failure)
		})
	}
	err := group.Wait()
	return cmp.Or(ctx.Err(), err)
}

// fetch keeps only a file that passes the checks, so that the next run asks again for any other.
func (c *linkCache) fetch(ctx context.Context, link string) (copied string, err error) {
	draft, err := tempfile.NewDraft(c.folder, draftPrefix, 0o640)
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	err = c.fetcher.Copy(ctx, draft, link)
	if errors.Is(err, preview.ErrLedAway) {
		return "", fmt.Errorf("%w; only the manifest's own hosts are listed, so give the https address that it leads to, or a file", err)
	} else if err != nil {
		return "", fmt.Errorf("it cannot be fetched: %w", err)
	}
	found, err := inspectMedia(draft.Name(), c.Limits.Media)
	if err != nil {
		return "", err
	}
	copied = c.stem(link) + "." + path.Base(found.Type)
	return copied, draft.Commit(copied)
}

// reasonToStop is nil unless a fetch's failure is one that the other links would meet too.
func (c *linkCache) reasonToStop(link string, failure error) error {
	_, notWritten := errors.AsType[*fs.PathError](failure)
	_, notRenamed := errors.AsType[*os.LinkError](failure)
	switch {
	case notWritten, notRenamed:
		return cannotKeepCopies(failure)
	case !errors.Is(failure, preview.ErrNoAnswer):
		c.unanswered.Store(0)
	case c.unanswered.Add(1) >= maxUnanswered:
		return fmt.Errorf("stopped after %d links in a row got no answer. The last was %s: %w. "+
			"Check the network, or take that host's lines out of the manifest; the same command resumes", maxUnanswered, link, failure)
	}
	return nil
}

func cannotKeepCopies(cause error) error {
	return fmt.Errorf("linked files cannot be kept (%w); set --cache-dir to a folder that can be written and has room", cause)
}
