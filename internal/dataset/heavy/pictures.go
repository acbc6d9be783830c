package heavy

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
)

// Photograph is a square JPEG with about as much detail as a real one. Each number gives another.
func Photograph(number, side int) []byte {
	random := rand.NewPCG(2, uint64(number))
	picture := image.NewYCbCr(image.Rect(0, 0, side, side), image.YCbCrSubsampleRatio420)
	for i := range picture.Y {
		picture.Y[i] = byte((i%side+i/side+7*number)/8%200) + byte(random.Uint64()%16)
	}
	for i := range picture.Cb {
		picture.Cb[i], picture.Cr[i] = byte(100+(i%picture.CStride+number)/8%56), byte(100+i/picture.CStride/8%56)
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: 80}) // writing to memory does not fail
	return encoded.Bytes()
}

// Photographs is a zip of so many samples, each with a JPEG. It goes round the given ones, making each file differ by its end.
func Photographs(count int, photographs [][]byte) Upload {
	fields := func(sample int) string { return fmt.Sprintf(`"descriptors":{},"media":"%d.jpg"`, sample) }
	write := func(out *bufio.Writer) error {
		return zipped(out, records(count, 576, fields), count, func(i int) (string, []byte) {
			return fmt.Sprintf("%d.jpg", i), fmt.Appendf(bytes.Clone(photographs[i%len(photographs)]), "%d", i)
		})
	}
	return Upload{Name: fmt.Sprintf("a zip of %d JPEGs", count), Benchmark: Descriptors, write: write}
}

// largestPictures has blank PNGs that take as much memory to decode as any picture may.
func largestPictures(out *bufio.Writer) error {
	const count, side = 3, 6100
	var picture bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&picture, image.NewNRGBA64(image.Rect(0, 0, side, side))); err != nil {
		return err
	}
	evidence := described(25, 1_000_000, 18)
	fields := func(sample int) string { return fmt.Sprintf(`"media":"%d.png",%s`, sample%count, evidence(sample)) }
	return zipped(out, records(200_000, 576, fields), count, func(i int) (string, []byte) { return fmt.Sprintf("%d.png", i), picture.Bytes() })
}

func zipped(out *bufio.Writer, results func(*bufio.Writer) error, files int, file func(int) (name string, content []byte)) error {
	archive := zip.NewWriter(out)
	part, err := archive.Create("results.jsonl")
	if err == nil {
		err = buffered(part, results)
	}
	for i := 0; i < files && err == nil; i++ {
		name, content := file(i)
		if part, err = archive.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
			_, err = part.Write(content)
		}
	}
	return errors.Join(err, archive.Close())
}
