package upstream

import "cultureboard/internal/benchmark"

// Source describes a data set at its pinned revision. Each importer gives one.
type Source struct {
	// Name is what the import command takes, and Title what readers see.
	Name, Title string
	// BaseURL is where the Files are.
	BaseURL string
	Files   []File
	// Megabytes is roughly how much there is to download.
	Megabytes int
	// PictureHosts lists the hosts of the pictures that its samples and prompts link to.
	PictureHosts []string
	// Versions gives, by benchmark id, the label that Build gives a whole copy. It tells what a site lacks without a download.
	Versions map[string]string
	// EarlierVersions lists the labels that earlier releases gave, by which a site tells an old import from a maintainer's own version.
	EarlierVersions []string
	// Marking says, by benchmark id, how an entrant works out results by the study's own rule. Such a benchmark's file does not
	// hold what the models were asked, so the evaluate command would measure something else.
	Marking map[string]string
	Build   func(*Folder) ([]benchmark.Bundle, error)
}
