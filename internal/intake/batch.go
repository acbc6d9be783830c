package intake

import (
	"context"
	"iter"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/text"
)

// Batch reads several entries' results from one file, and holds them together to the limits of one entry.
type Batch struct {
	// Archive is the file's content if it is a zip, and no workbook.
	Archive fileformat.Archive

	check  Check
	ctx    context.Context
	file   File
	limits Limits
	large  bool
	// These add up the entries so far.
	samples, values, wordings             int
	bytes, wordingBytes, pixels, unpacked int64
}

// OpenBatch starts on a file, which is read until ctx ends. Bad input gives a *benchmark.Problems.
func (c Check) OpenBatch(ctx context.Context, file File, limits Limits) (*Batch, error) {
	file.Content = cancellable{file.Content, ctx}
	b := &Batch{check: c, ctx: ctx, file: file, limits: limits}
	if err := b.growIf(file.Size > smallBytes); err != nil || !fileformat.IsZip(file.Reader()) {
		return b, err
	}
	problems := &benchmark.Problems{File: file.Name}
	err := b.Open(file, "", problems, func(format fileformat.Reader, content fileformat.Content) error {
		files, err := format.OpenArchive(content)
		if files["mimetype"] != nil && files["content.xml"] != nil {
			return fileformat.Stop(problems, 0, "is an OpenDocument file; save it as xlsx or CSV")
		}
		if !files.IsWorkbook() {
			b.Archive = files
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return b, b.growIf(len(b.Archive) > smallFiles)
}

// NameOf is what messages call a member of the archive. The member "" is the file itself.
func (b *Batch) NameOf(member string) string {
	if member == "" {
		return b.file.Name
	}
	return text.Quote(member) + " in " + b.file.Name
}

// Open hands over a file, or else a member of the archive, with a reader that keeps to the limits.
// What is among the problems afterwards is its error. One encoding serves all files, so one in UTF-8 stays so.
func (b *Batch) Open(
	file File, member string, problems *benchmark.Problems, use func(fileformat.Reader, fileformat.Content) error,
) error {
	return b.outcome(b.open(file, member, problems, use), problems)
}

func (b *Batch) open(
	file File, member string, problems *benchmark.Problems, use func(fileformat.Reader, fileformat.Content) error,
) error {
	format := fileformat.Reader{Limits: b.limits.format(), Problems: problems, Encoding: file.Encoding, MayBeUTF8: true}
	before := b.unpacked
	format.Unpacking = func(size int64) error {
		if member != "" {
			b.unpacked = max(b.unpacked, before+size)
		}
		if b.unpacked > format.Limits.TextBytes {
			return fileformat.Stop(problems, 0, "takes the zip's tables past %s of text, which is the limit",
				text.Bytes(format.Limits.TextBytes))
		}
		return b.growIf(max(size, b.unpacked) > smallBytes)
	}
	if member == "" {
		file.Content = cancellable{file.Content, b.ctx}
		return use(format, file.Reader())
	}
	return format.WithUnpacked(b.Archive[member].Open, func(content fileformat.Content) error {
		return use(format, content)
	})
}

func (b *Batch) outcome(err error, problems *benchmark.Problems) error {
	// What cannot be read for being cancelled may have been reported as damaged.
	if b.ctx.Err() != nil {
		return b.ctx.Err()
	}
	if failed(err) {
		return err
	}
	return problems.Err()
}

// ReadResults reads one entry from an ordinary results file: a member of the archive, or the file itself.
func (b *Batch) ReadResults(on *benchmark.Benchmark, member string) (*Results, error) {
	return b.readEntry(on, member, func(r *resultsReader) error {
		return b.open(b.file, member, r.problems, func(format fileformat.Reader, content fileformat.Content) error {
			format.Columns, format.Table = r.requiredColumns(), r.readTable
			format.Record, format.AreRows, format.JSONHint = r.readJSONRecord, r.areRows, hasPromptField
			return format.Read(content)
		})
	})
}

// ReadRows reads one entry from rows that have the columns of a results table, each with its line in the table that
// they were made from.
func (b *Batch) ReadRows(
	on *benchmark.Benchmark, member string, from fileformat.Table, header []string, rows iter.Seq2[int, []string],
) (*Results, error) {
	next, stop := iter.Pull2(rows)
	defer stop()
	return b.readEntry(on, member, func(r *resultsReader) error {
		return r.readTable(from.WithRows(header, next, r.problems))
	})
}

func (b *Batch) readEntry(on *benchmark.Benchmark, member string, read func(*resultsReader) error) (*Results, error) {
	check := Check{Thumbnails: b.check.Thumbnails, OnLarge: func() error { return b.growIf(true) }}
	r, err := check.newReader(b.ctx, b.NameOf(member), on, b.limits, newNamedMedia(b.file))
	if err != nil {
		return nil, err
	}
	if member != "" {
		r.media.files, r.inArchive, r.namesEncoding = b.Archive.Around(member), member, b.file.Encoding
	}
	err = read(r)
	r.checkNames(b.Archive)
	if err == nil && r.problems.Count == 0 && isBlankTemplate(on, r.samples) {
		r.problems.Addf(slices.Min(slices.Collect(maps.Values(r.lines))), "",
			"nothing is filled in for the model that starts here; "+
				"add the %s of its samples", evidenceFields(r.tabular, on)[0])
	}
	results, err := r.finish(err)
	if err != nil {
		return nil, err
	}
	return results, b.add(r.size, results.Media)
}

// add stops at the entry that takes them all past a limit.
// Each is within the limits, so the work is at most twice one's.
func (b *Batch) add(size *entrySize, files []benchmark.Media) error {
	b.samples += size.samples
	b.values += size.values
	b.wordings += len(size.wordings)
	b.bytes += size.bytes
	b.wordingBytes += size.wordingBytes
	for _, file := range files {
		b.pixels += int64(file.Width) * int64(file.Height)
	}
	const megapixel = 1_000_000
	var passed string
	switch limits := b.limits.entry(); {
	case b.samples > b.limits.Samples:
		passed = text.Count(b.limits.Samples, "sample")
	case b.bytes > limits.Bytes:
		passed = text.Bytes(limits.Bytes) + " of samples"
	case b.values > limits.Values:
		passed = text.Number(limits.Values) + " " + valuesInWords
	case b.wordings > limits.Wordings:
		passed = text.Number(limits.Wordings) + " " + wordingsInWords
	case b.wordingBytes > limits.WordingBytes:
		passed = text.Bytes(limits.WordingBytes) + " of " + wordingsInWords
	case b.pixels > limits.Pixels:
		passed = text.Number(int(limits.Pixels/megapixel)) + " megapixels of images"
	default:
		return b.growIf(b.samples > smallSamples || b.bytes > smallBytes || b.values > smallValues ||
			b.wordings > smallWordings || b.pixels > smallPixels)
	}
	problems := &benchmark.Problems{File: b.file.Name}
	problems.Addf(0, "", "its entries together have more than %s, which is the limit", passed)
	return problems
}

// IsLarge reports whether the entries together take more than a moment to check, score and store.
func (b *Batch) IsLarge() bool { return b.large }

func (b *Batch) growIf(isLarge bool) error {
	if isLarge && !b.large {
		b.large = true
		if b.check.OnLarge != nil {
			return b.check.OnLarge()
		}
	}
	return b.ctx.Err()
}
