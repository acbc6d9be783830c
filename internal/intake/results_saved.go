package intake

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
)

// savedForm changes with the form of saved results. What is saved in another is checked again from its file.
const savedForm = 1

// Saved results are gob values in a zstd stream: a head, each sample, and the thumbnail of each image.
type savedHead struct {
	Form int
	// Nonce makes the bytes unlike any others, so that whoever stores them by their hash may also delete them.
	Nonce                    string
	Share                    float64
	Large                    bool
	Evidence                 benchmark.EvidenceKind
	Samples                  int
	Media                    []benchmark.Media
	InArchive, NamesEncoding string
}

// savedSample has the common fields as JSON, since gob would take a judgement of 0 for none.
type savedSample struct{ Common, Evidence []byte }

type commonFields benchmark.Sample

// Save writes what scoring and storing need of checked results, so that their file is not checked again.
// The media files are left in the zip that they came in.
func (r *Results) Save(to io.Writer) (err error) {
	packed, err := zstd.NewWriter(to, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, packed.Close()) }()
	out := gob.NewEncoder(packed)
	head := savedHead{
		savedForm, rand.Text(), r.Share, r.Large, r.Evidence, len(r.Samples), r.Media, r.inArchive, r.namesEncoding,
	}
	if err := out.Encode(head); err != nil {
		return err
	}
	for _, sample := range r.Samples {
		common, err := json.Marshal(commonFields(sample))
		if err != nil {
			return err
		}
		if err := out.Encode(savedSample{common, sample.Evidence}); err != nil {
			return err
		}
	}
	for _, item := range r.Media {
		if item.Thumbnail == "" {
			continue
		}
		thumbnail, err := r.thumbnails.Get(item.Thumbnail)
		if err != nil {
			return err
		}
		if err := out.Encode(thumbnail); err != nil {
			return err
		}
	}
	return nil
}

// Saved is what Save wrote, read only as far as its size.
type Saved struct {
	head savedHead
	in   *gob.Decoder
}

// OpenSaved starts to read what Save wrote.
func OpenSaved(from io.Reader) (*Saved, error) {
	// With no concurrency it starts no goroutine, and needs no closing.
	unpacked, err := zstd.NewReader(bufio.NewReader(from), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	saved := &Saved{in: gob.NewDecoder(unpacked)}
	if err := saved.in.Decode(&saved.head); err != nil {
		return nil, err
	}
	if saved.head.Form != savedForm {
		return nil, errors.New("another release saved them, in another form")
	}
	return saved, nil
}

// Share is that of the results.
func (s *Saved) Share() float64 { return s.head.Share }

// IsLarge reports whether the results are Large.
func (s *Saved) IsLarge() bool { return s.head.Large }

// Results reads the rest. It has no Judge and no Warnings, and no MediaFiles until FindMedia is called.
func (s *Saved) Results(ctx context.Context, thumbnails *media.Thumbnails) (*Results, error) {
	results := &Results{
		Samples: make([]benchmark.Sample, s.head.Samples), Evidence: s.head.Evidence, Media: s.head.Media,
		Share: s.head.Share, Large: s.head.Large, inArchive: s.head.InArchive, namesEncoding: s.head.NamesEncoding,
		thumbnails: thumbnails,
	}
	for i := range results.Samples {
		var sample savedSample
		if err := errors.Join(ctx.Err(), s.in.Decode(&sample)); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(sample.Common, (*commonFields)(&results.Samples[i])); err != nil {
			return nil, err
		}
		results.Samples[i].Evidence = sample.Evidence
	}
	for _, item := range results.Media {
		if item.Thumbnail == "" {
			continue
		}
		var thumbnail []byte
		if err := errors.Join(ctx.Err(), s.in.Decode(&thumbnail)); err != nil {
			return nil, err
		}
		if _, err := thumbnails.Add(thumbnail); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// FindMedia gives saved results their MediaFiles again, from the zip that was checked.
func (r *Results) FindMedia(archive File) error {
	format := fileformat.Reader{
		Limits: NoLimits().format(), Problems: &benchmark.Problems{File: archive.Name}, Encoding: r.namesEncoding,
	}
	files, err := format.OpenArchive(archive.Reader())
	if failed(err) {
		return err
	} else if err != nil {
		return format.Problems
	}
	r.MediaFiles = media.Files{FS: files.Around(r.inArchive), Thumbnails: r.thumbnails}
	return nil
}
