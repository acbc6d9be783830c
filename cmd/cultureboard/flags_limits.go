package main

import (
	"strconv"

	"github.com/alecthomas/kong"

	"cultureboard/internal/catalog"
	"cultureboard/internal/dataset"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/submission"
	"cultureboard/internal/text"
)

const megapixel = 1_000_000

// defaults gives the flags' tags the values that packages define.
func defaults() kong.Vars {
	limits, quota := intake.DefaultLimits(), submission.DefaultQuota()
	return kong.Vars{
		"datasets":          text.Join(dataset.Names()),
		"samples":           strconv.Itoa(limits.Samples),
		"record":            text.Bytes(limits.RecordBytes),
		"unpacked":          text.Bytes(limits.UnpackedBytes),
		"files":             strconv.Itoa(limits.Files),
		"media":             text.Bytes(limits.Media.Bytes),
		"megapixels":        strconv.FormatInt(limits.Media.Pixels/megapixel, 10),
		"depth":             strconv.Itoa(limits.Depth),
		"descriptors":       strconv.Itoa(limits.Descriptors),
		"descriptor_length": strconv.Itoa(limits.DescriptorLength),
		"entry":             text.Bytes(limits.Entry.Bytes),
		"text_length":       strconv.Itoa(limits.Entry.TextLength),
		"values":            strconv.Itoa(limits.Entry.Values),
		"wordings":          strconv.Itoa(limits.Entry.Wordings),
		"wordings_size":     text.Bytes(limits.Entry.WordingBytes),
		"prompt_samples":    strconv.Itoa(limits.Entry.PromptSamples),
		"prompt_values":     strconv.Itoa(limits.Entry.PromptValues),
		"entry_megapixels":  strconv.FormatInt(limits.Entry.Pixels/megapixel, 10),
		"quota":             text.Bytes(quota.Site),
		"quota_per_address": text.Bytes(quota.PerAddress),
		"cache":             text.Bytes(catalog.DefaultCacheBytes),
		"benchmark":         text.Bytes(limits.BenchmarkBytes),
	}
}

type limitFlags struct {
	MaxSamples          positive `default:"${samples}" help:"Samples in an entry."`
	MaxRecord           byteSize `default:"${record}" help:"Size of one record."`
	MaxDepth            positive `default:"${depth}" help:"Nesting of a record."`
	MaxDescriptors      positive `default:"${descriptors}" help:"Descriptors per dimension."`
	MaxDescriptorLength positive `default:"${descriptor_length}" help:"Characters in a descriptor."`
	MaxBenchmark        byteSize `default:"${benchmark}" help:"Size of a benchmark file."`
	MaxUnpacked         byteSize `default:"${unpacked}" help:"Size of a zip or gzip file, unpacked."`
	MaxFiles            positive `default:"${files}" help:"Files in a zip."`
	MaxMedia            byteSize `default:"${media}" help:"Size of a media file."`
	MaxMegapixels       positive `default:"${megapixels}" help:"Megapixels in an image."`
	MaxEntry            byteSize `default:"${entry}" help:"Size of an entry's samples in all, without media."`
	MaxTextLength       positive `default:"${text_length}" help:"Characters in a sample's text or a comment."`
	MaxValues           positive `default:"${values}" help:"Descriptors, answers, ratings and other values in an entry."`
	MaxWordings         positive `default:"${wordings}" help:"Distinct descriptors, tags, words, comments and raters in an entry."`
	MaxWordingsSize     byteSize `default:"${wordings_size}" help:"Size of those in all."`
	MaxPromptSamples    positive `default:"${prompt_samples}" help:"An entry's samples of one prompt."`
	MaxPromptValues     positive `default:"${prompt_values}" help:"An entry's values for one prompt."`
	MaxEntryMegapixels  positive `default:"${entry_megapixels}" help:"Megapixels in all of an entry's images."`
}

func (f limitFlags) limits() intake.Limits {
	return intake.Limits{
		Samples: int(f.MaxSamples), RecordBytes: int64(f.MaxRecord), Depth: int(f.MaxDepth),
		Descriptors: int(f.MaxDescriptors), DescriptorLength: int(f.MaxDescriptorLength), BenchmarkBytes: int64(f.MaxBenchmark),
		UnpackedBytes: int64(f.MaxUnpacked), Files: int(f.MaxFiles),
		Media: media.Limits{Bytes: int64(f.MaxMedia), Pixels: int64(f.MaxMegapixels) * megapixel},
		Entry: intake.EntryLimits{
			Bytes: int64(f.MaxEntry), TextLength: int(f.MaxTextLength), Values: int(f.MaxValues),
			Wordings: int(f.MaxWordings), WordingBytes: int64(f.MaxWordingsSize),
			PromptSamples: int(f.MaxPromptSamples), PromptValues: int(f.MaxPromptValues), Pixels: int64(f.MaxEntryMegapixels) * megapixel,
		},
	}
}

// quotaFlags is for serve alone, since only what is submitted can be unpublished.
type quotaFlags struct {
	Quota           byteSize `default:"${quota}" help:"Size of all unpublished submissions."`
	QuotaPerAddress byteSize `default:"${quota_per_address}" help:"Size of the unpublished submissions from one address."`
}

func (f quotaFlags) quota() submission.Quota {
	return submission.Quota{PerAddress: int64(f.QuotaPerAddress), Site: int64(f.Quota)}
}
