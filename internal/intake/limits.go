package intake

import (
	"cmp"
	"math"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/method"
)

// Limits bounds what a file may hold.
type Limits struct {
	Samples          int
	RecordBytes      int64
	Depth            int
	Descriptors      int
	DescriptorLength int
	BenchmarkBytes   int64
	// UnpackedBytes and Files bound a zip, gzip or xlsx file.
	UnpackedBytes int64
	Files         int
	Media         media.Limits
	Entry         EntryLimits
	// UnpackDir is where packed text is unpacked; "" is the system's folder for temporary files.
	UnpackDir string
}

// EntryLimits bounds what an entry holds in all, and so the memory and time that it takes. Its zero value is the defaults.
type EntryLimits struct {
	// Bytes is about the size of the samples as JSON Lines.
	Bytes int64
	// TextLength bounds a sample's text and a rater's comment, in characters.
	TextLength int
	// Values counts descriptors, answers, ratings, scores, tags, words, facets and external metrics.
	Values int
	// Wordings counts the distinct descriptors, tags, words, comments and raters, and WordingBytes is their size.
	Wordings     int
	WordingBytes int64
	// PromptSamples and PromptValues bound one prompt's part, which is scored and shown as a whole.
	PromptSamples, PromptValues int
	// Pixels is that of all images together.
	Pixels int64
}

// DefaultLimits is generous for any real entry.
func DefaultLimits() Limits {
	return Limits{
		Samples: 200_000, RecordBytes: 1 << 20, Depth: 32, Descriptors: 200, DescriptorLength: 500, BenchmarkBytes: 64 << 20,
		UnpackedBytes: 2 << 30, Files: 100_000, Media: media.DefaultLimits(),
		Entry: EntryLimits{
			Bytes: 128 << 20, TextLength: 100_000, Values: 5_000_000, Wordings: 1_000_000, WordingBytes: 32 << 20,
			PromptSamples: 2_000, PromptValues: 200_000, Pixels: 100_000_000_000,
		},
	}
}

// NoLimits is for what was let in under the limits of its day, and is not held to today's.
func NoLimits() Limits {
	const many, large = math.MaxInt32, 1 << 50
	limits := DefaultLimits()
	limits.Samples, limits.RecordBytes, limits.Descriptors, limits.DescriptorLength = many, many, many, many
	limits.UnpackedBytes, limits.Files = large, many
	limits.Entry = EntryLimits{
		Bytes: large, TextLength: many, Values: many, Wordings: many, WordingBytes: large,
		PromptSamples: many, PromptValues: many, Pixels: large,
	}
	return limits
}

func (l Limits) entry() EntryLimits { return cmp.Or(l.Entry, DefaultLimits().Entry) }

// A table repeats ids in every row, and a workbook adds its markup, so both may be larger than the entry that they hold.
const (
	textPerEntry = 4
	rowsPerEntry = 2
)

func (l Limits) format() fileformat.Limits {
	return fileformat.Limits{
		RecordBytes: l.RecordBytes, Depth: l.Depth, UnpackedBytes: l.UnpackedBytes, Files: l.Files,
		TextBytes: textPerEntry * l.entry().Bytes, SharedTextBytes: l.entry().Bytes / 2, UnpackDir: l.UnpackDir,
	}
}

func (l Limits) method() method.Limits {
	return method.Limits{Descriptors: l.Descriptors, DescriptorLength: l.DescriptorLength, TextLength: l.entry().TextLength}
}
