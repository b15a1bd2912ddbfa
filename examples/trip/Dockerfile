# One image runs either service: give it `migrate NAME` or `serve NAME`.
FROM python:3.13-slim-bookworm
WORKDIR /app
COPY wheels wheels
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY agency agency
COPY trips trips
ENV MALLBOTS_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["python", "-m", "mallbots_chassis"]
