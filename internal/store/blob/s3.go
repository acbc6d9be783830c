package blob

import (
	"context"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/minio/minio-go/v7"

	"cultureboard/internal/tempfile"
)

// S3 is a Store in a bucket of S3-compatible storage.
type S3 struct {
	client                *minio.Client
	bucket, prefix, spool string
}

// NewS3 connects to s3://bucket/prefix?endpoint=URL&region=NAME or http(s)://host/bucket/prefix, and makes the bucket if
// it is absent. Keys come from the URL (key:secret@) or else the environment. Files wait in spool until their hash is known.
func NewS3(ctx context.Context, blobURL, spool string) (*S3, error) {
	at, err := parseLocation(blobURL)
	if err != nil {
		return nil, err
	}
	secure := at.endpoint.Scheme == "https"
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	// Someone is waiting, and is better served by a 503 than by minutes of retries.
	transport.ResponseHeaderTimeout = 20 * time.Second
	client, err := minio.New(at.endpoint.Host, &minio.Options{
		Creds: at.keys, Secure: secure, Region: at.region, Transport: transport, MaxRetries: 3,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot use the blob URL: %w", err)
	}
	exists, err := client.BucketExists(ctx, at.bucket)
	if err == nil && !exists {
		err = client.MakeBucket(ctx, at.bucket, minio.MakeBucketOptions{Region: at.region})
		// Another replica may have made it meanwhile.
		if exists, _ := client.BucketExists(ctx, at.bucket); exists {
			err = nil
		}
	}
	if err != nil {
		return nil, unavailable(fmt.Errorf("bucket %s at %s: %w", at.bucket, at.endpoint.Host, err))
	}
	return &S3{client: client, bucket: at.bucket, prefix: at.prefix, spool: spool}, nil
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// key is laid out as a Folder is, so that one can be copied into the other.
func (s *S3) key(hash string) string { return path.Join(s.prefix, hash[:2], hash) }

// Put stores a file.
func (s *S3) Put(ctx context.Context, content io.Reader) (string, error) {
	tempfile.RemoveAbandoned(s.spool, incomingPrefix)
	file, err := tempfile.Spool(s.spool, content)
	if err != nil {
		return "", cannotStore(err)
	}
	defer file.Close()
	whole := io.NewSectionReader(file, 0, file.Size())
	if _, err := s.client.PutObject(ctx, s.bucket, s.key(file.Digest), whole, file.Size(), minio.PutObjectOptions{}); err != nil {
		return "", unavailable(err)
	}
	return file.Digest, nil
}

// Open finds a file. Its content is fetched only as it is read.
func (s *S3) Open(ctx context.Context, hash string) (io.ReadSeekCloser, error) {
	if err := checkHash(hash); err != nil {
		return nil, err
	}
	info, err := s.client.StatObject(ctx, s.bucket, s.key(hash), minio.StatObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, notStored()
	}
	if err != nil {
		return nil, unavailable(err)
	}
	return newObject(info.Size, func(offset int64) (io.ReadCloser, error) {
		var options minio.GetObjectOptions
		if offset > 0 {
			options.Set("Range", fmt.Sprintf("bytes=%d-", offset))
		}
		body, _, _, err := minio.Core{Client: s.client}.GetObject(ctx, s.bucket, s.key(hash), options)
		return body, err
	}), nil
}

// Delete removes a file. S3 takes an absent one for removed, but Google Cloud Storage answers that there is none.
func (s *S3) Delete(ctx context.Context, hash string) error {
	if err := checkHash(hash); err != nil {
		return err
	}
	err := s.client.RemoveObject(ctx, s.bucket, s.key(hash), minio.RemoveObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil
	}
	return unavailable(err)
}
