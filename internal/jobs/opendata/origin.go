package opendata

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/upstream"
)

// Origin says where files come from: the Folder if there is one, or else the Mirror, or else the authors' own hosts.
type Origin struct{ Folder, Mirror string }

// Of narrows the origin of all sets to that of one, which is below it under the set's name.
func (o Origin) Of(set dataset.Dataset) Origin {
	if o.Folder != "" {
		return Origin{Folder: filepath.Join(o.Folder, set.Name)}
	}
	if mirror, err := url.Parse(o.Mirror); err == nil && o.Mirror != "" {
		return Origin{Mirror: mirror.JoinPath(set.Name).String()}
	}
	return o // Download refuses a mirror that is no address.
}

// downloadFolder is named for the revision too, since a file with no checksum could not be told from an older revision's.
func (im *Importer) downloadFolder(set dataset.Dataset) string {
	return filepath.Join(im.DownloadDir, set.Name+"-"+upstream.Checksum([]byte(set.BaseURL))[:8])
}

// removeDownloadsExcept also clears away what a killed program left of a set that another has finished.
func (im *Importer) removeDownloadsExcept(wanted []dataset.Dataset) error {
	entries, err := os.ReadDir(im.DownloadDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	inUse := false
	for _, entry := range entries {
		folder := filepath.Join(im.DownloadDir, entry.Name())
		if slices.ContainsFunc(wanted, func(set dataset.Dataset) bool { return im.downloadFolder(set) == folder }) {
			inUse = true
		} else if err := os.RemoveAll(folder); err != nil {
			return err
		}
	}
	if inUse {
		return nil
	}
	return os.RemoveAll(im.DownloadDir)
}
