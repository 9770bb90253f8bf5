# The app on port 7860, as user 1000, which is how a Hugging Face Space runs it. See docs/app.md.
FROM python:3.12-slim

# The CPU build of torch, where pip is offered one: the CUDA build is several GB.
ARG PIP_EXTRA_INDEX_URL
RUN pip install --no-cache-dir 'torch==2.13.0+cpu' || echo "Using the default build of torch."
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home --uid 1000 app

USER app
WORKDIR /home/app
EXPOSE 7860
ENTRYPOINT ["legal-ner", "app", "--host", "0.0.0.0", "--port", "7860", "--no-browser"]
