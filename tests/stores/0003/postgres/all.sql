SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA sennit_hr_gateway;
CREATE SCHEMA sennit_keeper;
CREATE FUNCTION sennit_hr_gateway.task_added() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    INSERT INTO sennit_hr_gateway.conversations (owner, context_id, tasks, updated_at)
    VALUES (NEW.owner, NEW.context_id, 1, NEW.updated_at)
    ON CONFLICT (owner, context_id) DO UPDATE SET
        tasks = conversations.tasks + 1,
        updated_at = greatest(conversations.updated_at, NEW.updated_at);
 RETURN NULL; END $$;
CREATE FUNCTION sennit_hr_gateway.task_moved() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    UPDATE sennit_hr_gateway.conversations SET updated_at = greatest(updated_at, NEW.updated_at)
    WHERE owner = NEW.owner AND context_id = NEW.context_id;
 RETURN NULL; END $$;
CREATE FUNCTION sennit_hr_gateway.tasks_deleted() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    FOR lost IN SELECT owner, context_id, count(*) AS n FROM deleted GROUP BY 1, 2 ORDER BY 1, 2
    LOOP
        UPDATE sennit_hr_gateway.conversations SET tasks = tasks - lost.n
        WHERE owner = lost.owner AND context_id = lost.context_id;
        DELETE FROM sennit_hr_gateway.conversations
        WHERE owner = lost.owner AND context_id = lost.context_id AND tasks = 0;
    END LOOP;
 RETURN NULL; END $$;
CREATE FUNCTION sennit_keeper.task_added() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    INSERT INTO sennit_keeper.conversations (owner, context_id, tasks, updated_at)
    VALUES (NEW.owner, NEW.context_id, 1, NEW.updated_at)
    ON CONFLICT (owner, context_id) DO UPDATE SET
        tasks = conversations.tasks + 1,
        updated_at = greatest(conversations.updated_at, NEW.updated_at);
 RETURN NULL; END $$;
CREATE FUNCTION sennit_keeper.task_moved() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    UPDATE sennit_keeper.conversations SET updated_at = greatest(updated_at, NEW.updated_at)
    WHERE owner = NEW.owner AND context_id = NEW.context_id;
 RETURN NULL; END $$;
CREATE FUNCTION sennit_keeper.tasks_deleted() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        DECLARE lost record;
        BEGIN 
    FOR lost IN SELECT owner, context_id, count(*) AS n FROM deleted GROUP BY 1, 2 ORDER BY 1, 2
    LOOP
        UPDATE sennit_keeper.conversations SET tasks = tasks - lost.n
        WHERE owner = lost.owner AND context_id = lost.context_id;
        DELETE FROM sennit_keeper.conversations
        WHERE owner = lost.owner AND context_id = lost.context_id AND tasks = 0;
    END LOOP;
 RETURN NULL; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE sennit_hr_gateway.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE sennit_hr_gateway.conversations (
    owner text NOT NULL,
    context_id text NOT NULL,
    tasks bigint NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE sennit_hr_gateway.decisions (
    id text NOT NULL,
    decided_by text NOT NULL,
    decided_at double precision NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.deliveries (
    task_id text NOT NULL,
    id text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.events (
    task_id text NOT NULL,
    id bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.files (
    task_id text NOT NULL,
    "position" bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.jobs (
    id integer NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    queue text NOT NULL,
    at double precision
);
CREATE SEQUENCE sennit_hr_gateway.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE sennit_hr_gateway.jobs_id_seq OWNED BY sennit_hr_gateway.jobs.id;
CREATE TABLE sennit_hr_gateway.parts (
    task_id text NOT NULL,
    number bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.probes (
    filler bytea NOT NULL
);
CREATE TABLE sennit_hr_gateway.schedules (
    id text NOT NULL,
    done_until double precision NOT NULL
);
CREATE TABLE sennit_hr_gateway.steps (
    task_id text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_hr_gateway.tasks (
    id text NOT NULL,
    owner text NOT NULL,
    context_id text NOT NULL,
    state text NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    runner text,
    awaits_approver boolean NOT NULL,
    owes_cancels boolean NOT NULL,
    document text NOT NULL,
    queued_at double precision,
    wakes_at double precision,
    in_parts boolean DEFAULT false NOT NULL
);
CREATE TABLE sennit_hr_gateway.webhooks (
    task_id text NOT NULL,
    id text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE sennit_keeper.conversations (
    owner text NOT NULL,
    context_id text NOT NULL,
    tasks bigint NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE sennit_keeper.decisions (
    id text NOT NULL,
    decided_by text NOT NULL,
    decided_at double precision NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.deliveries (
    task_id text NOT NULL,
    id text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.events (
    task_id text NOT NULL,
    id bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.files (
    task_id text NOT NULL,
    "position" bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.jobs (
    id integer NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    queue text NOT NULL,
    at double precision
);
CREATE SEQUENCE sennit_keeper.jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE sennit_keeper.jobs_id_seq OWNED BY sennit_keeper.jobs.id;
CREATE TABLE sennit_keeper.parts (
    task_id text NOT NULL,
    number bigint NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.probes (
    filler bytea NOT NULL
);
CREATE TABLE sennit_keeper.schedules (
    id text NOT NULL,
    done_until double precision NOT NULL
);
CREATE TABLE sennit_keeper.steps (
    task_id text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);
CREATE TABLE sennit_keeper.tasks (
    id text NOT NULL,
    owner text NOT NULL,
    context_id text NOT NULL,
    state text NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    runner text,
    awaits_approver boolean NOT NULL,
    owes_cancels boolean NOT NULL,
    document text NOT NULL,
    queued_at double precision,
    wakes_at double precision,
    in_parts boolean DEFAULT false NOT NULL
);
CREATE TABLE sennit_keeper.webhooks (
    task_id text NOT NULL,
    id text NOT NULL,
    document text NOT NULL
);
ALTER TABLE ONLY sennit_hr_gateway.jobs ALTER COLUMN id SET DEFAULT nextval('sennit_hr_gateway.jobs_id_seq'::regclass);
ALTER TABLE ONLY sennit_keeper.jobs ALTER COLUMN id SET DEFAULT nextval('sennit_keeper.jobs_id_seq'::regclass);
INSERT INTO sennit_hr_gateway.alembic_version VALUES ('0003');
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', 'chat', 1, 1798760492.2364771);
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', 'd478e76bc9e6e8b25c53693e623ae613', 1, 1798760492.4287055);
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', 'fbceb85bc96f925727f1ecefe200cdd2', 1, 1798760492.7228622);
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', '84be122c3fa2ea35716131a6d244d293', 1, 1798760492.9263692);
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', '8995ace1a403b49ee70b909ad97d93cc', 1, 1798760492.9595401);
INSERT INTO sennit_hr_gateway.conversations VALUES ('local', '9a97c3bbf527881d13e35988349161c7', 1, 1798760493.789038);
INSERT INTO sennit_hr_gateway.decisions VALUES ('d3e049f2e996dd41f72e4dd480ace183', 'boss', 1798760493.42887, '{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33.428870Z","reason":"too late","id":"d3e049f2e996dd41f72e4dd480ace183","task_id":"20183020a3374bb2e5cedb1b3f27c62d","requested_by":"local","asked_at":"2026-12-31T23:41:33.091677Z","files":{}}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 1, '{"id":1,"type":"working","at":1798760491.739976}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760491.946948}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 3, '{"id":3,"type":"usage","hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.432,"turns":[{"started_at":"2026-12-31T23:41:31.703417Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.294,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760492.1999795}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 4, '{"id":4,"type":"text","text":"Hello, Zoë.","append":true,"at":1798760492.1999795}');
INSERT INTO sennit_hr_gateway.events VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 5, '{"id":5,"type":"result","result":{"task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","context_id":"chat","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","sent_files":[],"created_at":"2026-12-31T23:41:31.708928Z","request":null,"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.469,"turns":[{"started_at":"2026-12-31T23:41:31.703417Z","ended_at":"2026-12-31T23:41:32.236266Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.331,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":"2026-12-31T23:41:32.211284Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760492.2364771}');
INSERT INTO sennit_hr_gateway.events VALUES ('ce032bfbffaf0315109b6c67e3b8975e', 1, '{"id":1,"type":"working","at":1798760492.3095255}');
INSERT INTO sennit_hr_gateway.events VALUES ('ce032bfbffaf0315109b6c67e3b8975e', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760492.3889942}');
INSERT INTO sennit_hr_gateway.events VALUES ('ce032bfbffaf0315109b6c67e3b8975e', 3, '{"id":3,"type":"result","result":{"task_id":"ce032bfbffaf0315109b6c67e3b8975e","context_id":"d478e76bc9e6e8b25c53693e623ae613","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","sent_files":[],"created_at":"2026-12-31T23:41:32.294579Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"hr-gateway","task_id":"ce032bfbffaf0315109b6c67e3b8975e","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.112,"turns":[{"started_at":"2026-12-31T23:41:32.294393Z","ended_at":"2026-12-31T23:41:32.428529Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"2692046c259fadbd88703f9abd33a34a","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.016,"turns":[{"started_at":"2026-12-31T23:41:32.354920Z","ended_at":"2026-12-31T23:41:32.393222Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760492.4287055}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 1, '{"id":1,"type":"working","at":1798760492.48503}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760492.5676725}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 3, '{"id":3,"type":"usage","hop":{"agent":"hr-gateway","task_id":"671e255af6b5ca2623297d71775a4397","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.133,"turns":[{"started_at":"2026-12-31T23:41:32.477904Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.062,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760492.6281204}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 4, '{"id":4,"type":"text","text":"Let me see.","append":true,"at":1798760492.6281204}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 5, '{"id":5,"type":"usage","hop":{"agent":"hr-gateway","task_id":"671e255af6b5ca2623297d71775a4397","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.201,"turns":[{"started_at":"2026-12-31T23:41:32.477904Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.129,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760492.7021341}');
INSERT INTO sennit_hr_gateway.events VALUES ('671e255af6b5ca2623297d71775a4397', 6, '{"id":6,"type":"result","result":{"task_id":"671e255af6b5ca2623297d71775a4397","context_id":"fbceb85bc96f925727f1ecefe200cdd2","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:32.477993Z","request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"671e255af6b5ca2623297d71775a4397","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.228,"turns":[{"started_at":"2026-12-31T23:41:32.477904Z","ended_at":"2026-12-31T23:41:32.722708Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.156,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":"2026-12-31T23:41:32.702761Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760492.7228622}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 1, '{"id":1,"type":"working","at":1798760492.777918}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760492.872563}');
INSERT INTO sennit_hr_gateway.events VALUES ('0fb350258374a21e4e0ce971ac98fe04', 3, '{"id":3,"type":"result","result":{"task_id":"0fb350258374a21e4e0ce971ac98fe04","context_id":"84be122c3fa2ea35716131a6d244d293","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","sent_files":["all.bin"],"created_at":"2026-12-31T23:41:32.768036Z","request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"0fb350258374a21e4e0ce971ac98fe04","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.137,"turns":[{"started_at":"2026-12-31T23:41:32.767932Z","ended_at":"2026-12-31T23:41:32.926186Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.029,"turns":[{"started_at":"2026-12-31T23:41:32.828209Z","ended_at":"2026-12-31T23:41:32.889986Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760492.9263692}');
INSERT INTO sennit_hr_gateway.events VALUES ('412b0eeb03da850f6acf4a751f3c6121', 1, '{"id":1,"type":"working","at":1798760492.9595401}');
INSERT INTO sennit_hr_gateway.events VALUES ('412b0eeb03da850f6acf4a751f3c6121', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760493.0524268}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 1, '{"id":1,"type":"working","at":1798760493.103966}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 3, '{"id":3,"type":"usage","hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.167,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.059,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760493.2811954}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 4, '{"id":4,"type":"text","text":"Let me see.","append":true,"at":1798760493.2811954}');
INSERT INTO sennit_hr_gateway.events VALUES ('412b0eeb03da850f6acf4a751f3c6121', 3, '{"id":3,"type":"text","text":"one two ","append":true,"at":1798760493.1067905}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 2, '{"id":2,"type":"agent","agent":"keeper","at":1798760493.2160957}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 5, '{"id":5,"type":"usage","hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.223,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.113,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760493.336434}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 6, '{"id":6,"type":"result","result":{"task_id":"20183020a3374bb2e5cedb1b3f27c62d","context_id":"9a97c3bbf527881d13e35988349161c7","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:33.091677Z","request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.262,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":"2026-12-31T23:41:33.375951Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.152,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760493.376076}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 7, '{"id":7,"type":"working","at":1798760493.46515}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 8, '{"id":8,"type":"usage","hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.508,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":"2026-12-31T23:41:33.375951Z"},{"started_at":"2026-12-31T23:41:33.441970Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.237,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"at":1798760493.7475967}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 9, '{"id":9,"type":"text","text":"\n\nIt was denied.","append":true,"at":1798760493.789038}');
INSERT INTO sennit_hr_gateway.events VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 10, '{"id":10,"type":"result","result":{"task_id":"20183020a3374bb2e5cedb1b3f27c62d","context_id":"9a97c3bbf527881d13e35988349161c7","agent":"keeper","state":"completed","text":"Let me see.\n\nIt was denied.","data":{},"files":[],"usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:33.091677Z","request":null,"error":null,"decisions":[{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33.428870Z","reason":"too late"}],"hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.55,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":"2026-12-31T23:41:33.375951Z"},{"started_at":"2026-12-31T23:41:33.441970Z","ended_at":"2026-12-31T23:41:33.788886Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.266,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":"2026-12-31T23:41:33.755212Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]}},"at":1798760493.789038}');
INSERT INTO sennit_hr_gateway.files VALUES ('0fb350258374a21e4e0ce971ac98fe04', 0, '{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
INSERT INTO sennit_hr_gateway.steps VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', '/call:keeper#1/send#1', '{"value":{"task_id":"3afcbba9bb556998bdab1b695407f86d","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"","sent_files":[],"created_at":null,"request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.331,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":"2026-12-31T23:41:32.211284Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"number":2}');
INSERT INTO sennit_hr_gateway.steps VALUES ('ce032bfbffaf0315109b6c67e3b8975e', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('ce032bfbffaf0315109b6c67e3b8975e', '/call:keeper#1/send#1', '{"value":{"task_id":"2692046c259fadbd88703f9abd33a34a","context_id":"d0351a886a5ee2bf137f67bb21ff0b0d","agent":"keeper","state":"failed","text":"","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"","sent_files":[],"created_at":null,"request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"2692046c259fadbd88703f9abd33a34a","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.016,"turns":[{"started_at":"2026-12-31T23:41:32.354920Z","ended_at":"2026-12-31T23:41:32.393222Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"number":2}');
INSERT INTO sennit_hr_gateway.steps VALUES ('671e255af6b5ca2623297d71775a4397', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('671e255af6b5ca2623297d71775a4397', '/call:keeper#1/send#1', '{"value":{"task_id":"15c9ffbae9b811fb771d92fd6d955166","context_id":"1abca56abf30779d3f23922a07c48ba4","agent":"keeper","state":"input-required","text":"Let me see.","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"","sent_files":[],"created_at":null,"request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.156,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":"2026-12-31T23:41:32.702761Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"number":2}');
INSERT INTO sennit_hr_gateway.steps VALUES ('0fb350258374a21e4e0ce971ac98fe04', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('0fb350258374a21e4e0ce971ac98fe04', '/call:keeper#1/send#1', '{"value":{"task_id":"bb0fd2d46d10e472fe0512faf97cc26e","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"","sent_files":[],"created_at":null,"request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.029,"turns":[{"started_at":"2026-12-31T23:41:32.828209Z","ended_at":"2026-12-31T23:41:32.889986Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"number":2}');
INSERT INTO sennit_hr_gateway.steps VALUES ('412b0eeb03da850f6acf4a751f3c6121', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('20183020a3374bb2e5cedb1b3f27c62d', '/step:route#1', '{"value":{"agent":"keeper"},"signature":"d88f4d0f44064e048b0957f675e458fc","number":1}');
INSERT INTO sennit_hr_gateway.steps VALUES ('20183020a3374bb2e5cedb1b3f27c62d', '/call:keeper#1/send#1', '{"value":{"task_id":"baca237e1f5bd56d0fce26ae49bf3f97","context_id":"baaacd4b24c4c9da4dac273ded2adc0f","agent":"keeper","state":"input-required","text":"Let me see.","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"","sent_files":[],"created_at":null,"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.152,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"number":2}');
INSERT INTO sennit_hr_gateway.steps VALUES ('20183020a3374bb2e5cedb1b3f27c62d', '/call:keeper#1/reply#1', '{"value":{"task_id":"baca237e1f5bd56d0fce26ae49bf3f97","context_id":"baaacd4b24c4c9da4dac273ded2adc0f","agent":"keeper","state":"completed","text":"Let me see.\n\nIt was denied.","data":{},"files":[],"usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"question":"","sent_files":[],"created_at":null,"request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.266,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":"2026-12-31T23:41:33.755212Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"contents":[]},"run":3,"number":3}');
INSERT INTO sennit_hr_gateway.tasks VALUES ('642bdd15a5c9fb4f7e88abb17d5ae42e', 'local', 'chat', 'completed', 1798760491.708928, 1798760492.2364771, NULL, false, false, '{"format":2,"began_in_format":2,"id":"642bdd15a5c9fb4f7e88abb17d5ae42e","caller":{"subject":"local","roles":[],"via":null},"context_id":"chat","message_id":"greeting","fingerprint":"adbaf80cfe1ef8c28317bc74a44f4f4e","question":"hello","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"3afcbba9bb556998bdab1b695407f86d","context_id":"a48869e7591ff6e4602f57ad33125f1c","fingerprint":"1cd44c0e431c3d370c9754ccfb183356","run":0,"open":false,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"642bdd15a5c9fb4f7e88abb17d5ae42e","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.469,"turns":[{"started_at":"2026-12-31T23:41:31.703417Z","ended_at":"2026-12-31T23:41:32.236266Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.331,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":"2026-12-31T23:41:32.211284Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760491.708928,"updated_at":1798760492.2364771,"history_at":1798760491.7841022,"last_event":5,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_hr_gateway.tasks VALUES ('ce032bfbffaf0315109b6c67e3b8975e', 'local', 'd478e76bc9e6e8b25c53693e623ae613', 'failed', 1798760492.2945793, 1798760492.4287055, NULL, false, false, '{"format":2,"began_in_format":2,"id":"ce032bfbffaf0315109b6c67e3b8975e","caller":{"subject":"local","roles":[],"via":null},"context_id":"d478e76bc9e6e8b25c53693e623ae613","message_id":"8b08a3f8ec2e4fee8e668dc19d398bbb","fingerprint":"fb66fa17478405996e9f10c99e96ff9b","question":"fail","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"failed","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"2692046c259fadbd88703f9abd33a34a","context_id":"d0351a886a5ee2bf137f67bb21ff0b0d","fingerprint":"cc5f512cb3e3b5e3450c6be9ec91a65b","run":0,"open":false,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"ce032bfbffaf0315109b6c67e3b8975e","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.112,"turns":[{"started_at":"2026-12-31T23:41:32.294393Z","ended_at":"2026-12-31T23:41:32.428529Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"2692046c259fadbd88703f9abd33a34a","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.016,"turns":[{"started_at":"2026-12-31T23:41:32.354920Z","ended_at":"2026-12-31T23:41:32.393222Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760492.2945793,"updated_at":1798760492.4287055,"history_at":1798760492.3266554,"last_event":3,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":["/call:keeper#1/send#1"],"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_hr_gateway.tasks VALUES ('671e255af6b5ca2623297d71775a4397', 'local', 'fbceb85bc96f925727f1ecefe200cdd2', 'input-required', 1798760492.4779932, 1798760492.7228622, NULL, true, false, '{"format":2,"began_in_format":2,"id":"671e255af6b5ca2623297d71775a4397","caller":{"subject":"local","roles":[],"via":null},"context_id":"fbceb85bc96f925727f1ecefe200cdd2","message_id":"c93ea3ef3ef941c889addc214418c1f3","fingerprint":"eb291fd3bd74005b19bc5458fa699dde","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_since":1798760492.7226887,"asks_again":false,"asked_at":{"key":"/call:keeper#1/request#1","covers":"call","code":""},"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"15c9ffbae9b811fb771d92fd6d955166","context_id":"1abca56abf30779d3f23922a07c48ba4","fingerprint":"d9c031ec7cacacfb5d7d1e37d9370b2f","run":0,"open":true,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"671e255af6b5ca2623297d71775a4397","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.228,"turns":[{"started_at":"2026-12-31T23:41:32.477904Z","ended_at":"2026-12-31T23:41:32.722708Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.156,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":"2026-12-31T23:41:32.702761Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760492.4779932,"updated_at":1798760492.7228622,"history_at":1798760492.5021465,"last_event":6,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_hr_gateway.tasks VALUES ('0fb350258374a21e4e0ce971ac98fe04', 'local', '84be122c3fa2ea35716131a6d244d293', 'input-required', 1798760492.7680361, 1798760492.9263692, NULL, false, false, '{"format":2,"began_in_format":2,"id":"0fb350258374a21e4e0ce971ac98fe04","caller":{"subject":"local","roles":[],"via":null},"context_id":"84be122c3fa2ea35716131a6d244d293","message_id":"weigh","fingerprint":"f2fda67fbccd135a5b6c9a2ec86dfb77","question":"weigh","input":{},"sent_files":["all.bin"],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"input-required","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_since":1798760492.9261692,"asks_again":false,"asked_at":{"key":"/call:keeper#1/request#1","covers":"call","code":""},"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","context_id":"ea3da0ab18030586b95e80361c934fb1","fingerprint":"fec81a0c39eb1c1269b07d4d45c4e43f","run":0,"open":true,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"0fb350258374a21e4e0ce971ac98fe04","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.137,"turns":[{"started_at":"2026-12-31T23:41:32.767932Z","ended_at":"2026-12-31T23:41:32.926186Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.029,"turns":[{"started_at":"2026-12-31T23:41:32.828209Z","ended_at":"2026-12-31T23:41:32.889986Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760492.7680361,"updated_at":1798760492.9263692,"history_at":1798760492.793993,"last_event":3,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_hr_gateway.tasks VALUES ('412b0eeb03da850f6acf4a751f3c6121', 'local', '8995ace1a403b49ee70b909ad97d93cc', 'working', 1798760492.9483526, 1798760493.1067905, 'job-5', false, false, '{"format":2,"began_in_format":2,"id":"412b0eeb03da850f6acf4a751f3c6121","caller":{"subject":"local","roles":[],"via":null},"context_id":"8995ace1a403b49ee70b909ad97d93cc","message_id":"2c82fe5369a14210a739fa486b0a477a","fingerprint":"6ff72f8d1a37d2a2014f1c93b4fdd4c3","question":"work","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"working","agent":"keeper","text":"one two ","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"2e6dffebe04237009d48d0aabc8886d3","context_id":"c7861cfa87b4e59ba07e1032af55167d","fingerprint":"43938d6d2db3eb027f9a094bacf29bdf","run":0,"open":true,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"412b0eeb03da850f6acf4a751f3c6121","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.141,"turns":[{"started_at":"2026-12-31T23:41:32.948243Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"2e6dffebe04237009d48d0aabc8886d3","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.0,"turns":[{"started_at":"2026-12-31T23:41:32.993798Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760492.9483526,"updated_at":1798760493.1067905,"history_at":1798760492.9740772,"last_event":3,"runner":"job-5","queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_hr_gateway.tasks VALUES ('20183020a3374bb2e5cedb1b3f27c62d', 'local', '9a97c3bbf527881d13e35988349161c7', 'completed', 1798760493.091677, 1798760493.789038, NULL, false, false, '{"format":2,"began_in_format":2,"id":"20183020a3374bb2e5cedb1b3f27c62d","caller":{"subject":"local","roles":[],"via":null},"context_id":"9a97c3bbf527881d13e35988349161c7","message_id":"5380bad8014f43fcad5f056e8ce7992c","fingerprint":"c7c53471c56d6d4593b74e60df98699b","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"approved":false,"asked":{"timeout_s":null,"max_tokens":null,"depth":0,"approved":false},"state":"completed","agent":"keeper","text":"Let me see.\n\nIt was denied.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":1798760493.3759408,"asks_again":false,"asked_at":{"key":"/call:keeper#1/request#1","covers":"call","code":""},"error":null,"replies":[{"message_id":"1a5bcecaca020f6247f228fec7c4a27b","decision":{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33.428870Z","reason":"too late"},"voucher":"eyJhbGciOiJFZERTQSIsImtpZCI6IjE3OTg3NjA0OTE2MjktMjA4YTBkZmEiLCJ0eXAiOiJKV1QifQ.eyJpc3MiOiJzZW5uaXQ6aHItZ2F0ZXdheSIsImlhdCI6MTc5ODc2MDQ5MywiYXVkIjoic2Vubml0OmRlY2lzaW9uIiwic3ViIjoiYm9zcyIsInJlcXVlc3QiOiJmZGJmZTJiZDc4NjQzMDY0ZDE5N2ZjNDMzNDdmODk4YyIsImRlY2lzaW9uIjoiZGVueSIsInJlYXNvbiI6InRvbyBsYXRlIn0.I1DIjHbgi_gFu_IqoYQ-H9WL-47ujLkNgp79lZen9m46acBtyDJxEtc07hQGqfetLb0czK2MnHiD3x1UdMLHAw","after_event":6,"place":{"key":"/call:keeper#1/request#1","covers":"call","code":""}}],"calls":{"/call:keeper#1":{"peer":"keeper","url":"http://127.0.0.1:20081","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","context_id":"baaacd4b24c4c9da4dac273ded2adc0f","fingerprint":"d9c031ec7cacacfb5d7d1e37d9370b2f","run":0,"open":false,"resent":0}},"hop":{"agent":"hr-gateway","task_id":"20183020a3374bb2e5cedb1b3f27c62d","state":"completed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.55,"turns":[{"started_at":"2026-12-31T23:41:33.091576Z","ended_at":"2026-12-31T23:41:33.375951Z"},{"started_at":"2026-12-31T23:41:33.441970Z","ended_at":"2026-12-31T23:41:33.788886Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.266,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":"2026-12-31T23:41:33.755212Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}]},"created_at":1798760493.091677,"updated_at":1798760493.789038,"history_at":1798760493.1299882,"last_event":10,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.alembic_version VALUES ('0003');
INSERT INTO sennit_keeper.conversations VALUES ('local', 'a48869e7591ff6e4602f57ad33125f1c', 1, 1798760492.2115324);
INSERT INTO sennit_keeper.conversations VALUES ('local', 'd0351a886a5ee2bf137f67bb21ff0b0d', 1, 1798760492.3933845);
INSERT INTO sennit_keeper.conversations VALUES ('local', '1abca56abf30779d3f23922a07c48ba4', 1, 1798760492.702887);
INSERT INTO sennit_keeper.conversations VALUES ('local', 'ea3da0ab18030586b95e80361c934fb1', 1, 1798760492.8901153);
INSERT INTO sennit_keeper.conversations VALUES ('local', 'c7861cfa87b4e59ba07e1032af55167d', 1, 1798760493.0248017);
INSERT INTO sennit_keeper.conversations VALUES ('local', 'baaacd4b24c4c9da4dac273ded2adc0f', 1, 1798760493.7553596);
INSERT INTO sennit_keeper.decisions VALUES ('820c9803ebb251dab32da1843f26afee', 'boss', 1798760493, '{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33Z","reason":"too late","id":"820c9803ebb251dab32da1843f26afee","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","requested_by":"local","asked_at":"2026-12-31T23:41:33.177752Z","files":{}}');
INSERT INTO sennit_keeper.events VALUES ('3afcbba9bb556998bdab1b695407f86d', 1, '{"id":1,"type":"working","at":1798760491.8634946}');
INSERT INTO sennit_keeper.events VALUES ('3afcbba9bb556998bdab1b695407f86d', 2, '{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.294,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760492.1743803}');
INSERT INTO sennit_keeper.events VALUES ('3afcbba9bb556998bdab1b695407f86d', 3, '{"id":3,"type":"text","text":"Hello, Zoë.","append":true,"at":1798760492.1743803}');
INSERT INTO sennit_keeper.events VALUES ('3afcbba9bb556998bdab1b695407f86d', 4, '{"id":4,"type":"result","result":{"task_id":"3afcbba9bb556998bdab1b695407f86d","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","sent_files":[],"created_at":"2026-12-31T23:41:31.841725Z","request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.331,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":"2026-12-31T23:41:32.211284Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760492.2115324}');
INSERT INTO sennit_keeper.events VALUES ('2692046c259fadbd88703f9abd33a34a', 1, '{"id":1,"type":"working","at":1798760492.3673909}');
INSERT INTO sennit_keeper.events VALUES ('2692046c259fadbd88703f9abd33a34a', 2, '{"id":2,"type":"result","result":{"task_id":"2692046c259fadbd88703f9abd33a34a","context_id":"d0351a886a5ee2bf137f67bb21ff0b0d","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","sent_files":[],"created_at":"2026-12-31T23:41:32.355062Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"2692046c259fadbd88703f9abd33a34a","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.016,"turns":[{"started_at":"2026-12-31T23:41:32.354920Z","ended_at":"2026-12-31T23:41:32.393222Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760492.3933845}');
INSERT INTO sennit_keeper.events VALUES ('15c9ffbae9b811fb771d92fd6d955166', 1, '{"id":1,"type":"working","at":1798760492.5391307}');
INSERT INTO sennit_keeper.events VALUES ('15c9ffbae9b811fb771d92fd6d955166', 2, '{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.062,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760492.6083603}');
INSERT INTO sennit_keeper.events VALUES ('15c9ffbae9b811fb771d92fd6d955166', 3, '{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798760492.6083603}');
INSERT INTO sennit_keeper.events VALUES ('15c9ffbae9b811fb771d92fd6d955166', 4, '{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.129,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760492.6759043}');
INSERT INTO sennit_keeper.events VALUES ('15c9ffbae9b811fb771d92fd6d955166', 5, '{"id":5,"type":"result","result":{"task_id":"15c9ffbae9b811fb771d92fd6d955166","context_id":"1abca56abf30779d3f23922a07c48ba4","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:32.526305Z","request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.156,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":"2026-12-31T23:41:32.702761Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760492.702887}');
INSERT INTO sennit_keeper.events VALUES ('bb0fd2d46d10e472fe0512faf97cc26e', 1, '{"id":1,"type":"working","at":1798760492.8382173}');
INSERT INTO sennit_keeper.events VALUES ('bb0fd2d46d10e472fe0512faf97cc26e', 2, '{"id":2,"type":"result","result":{"task_id":"bb0fd2d46d10e472fe0512faf97cc26e","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","sent_files":["all.bin"],"created_at":"2026-12-31T23:41:32.828348Z","request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.029,"turns":[{"started_at":"2026-12-31T23:41:32.828209Z","ended_at":"2026-12-31T23:41:32.889986Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760492.8901153}');
INSERT INTO sennit_keeper.events VALUES ('2e6dffebe04237009d48d0aabc8886d3', 1, '{"id":1,"type":"working","at":1798760493.0248017}');
INSERT INTO sennit_keeper.events VALUES ('2e6dffebe04237009d48d0aabc8886d3', 2, '{"id":2,"type":"text","text":"one two ","append":true,"at":1798760493.0769253}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 1, '{"id":1,"type":"working","at":1798760493.1956875}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 2, '{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.059,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760493.2641914}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 3, '{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798760493.2641914}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 4, '{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.113,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760493.3177383}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 5, '{"id":5,"type":"result","result":{"task_id":"baca237e1f5bd56d0fce26ae49bf3f97","context_id":"baaacd4b24c4c9da4dac273ded2adc0f","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:33.177752Z","request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.152,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760493.3564262}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 6, '{"id":6,"type":"working","at":1798760493.560868}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 9, '{"id":9,"type":"result","result":{"task_id":"baca237e1f5bd56d0fce26ae49bf3f97","context_id":"baaacd4b24c4c9da4dac273ded2adc0f","agent":"keeper","state":"completed","text":"Let me see.\n\nIt was denied.","data":{},"files":[],"usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:41:33.177752Z","request":null,"error":null,"decisions":[{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33Z","reason":"too late"}],"hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.266,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":"2026-12-31T23:41:33.755212Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760493.7553596}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 7, '{"id":7,"type":"usage","hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"working","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.237,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760493.7261124}');
INSERT INTO sennit_keeper.events VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 8, '{"id":8,"type":"text","text":"\n\nIt was denied.","append":true,"at":1798760493.7261124}');
INSERT INTO sennit_keeper.files VALUES ('bb0fd2d46d10e472fe0512faf97cc26e', 0, '{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
INSERT INTO sennit_keeper.steps VALUES ('3afcbba9bb556998bdab1b695407f86d', '/agent:Strands Agents#1/model#1', '{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"Hello, Zoë."}]},{"inputTokens":1,"outputTokens":2,"totalTokens":3},{"latencyMs":0,"timeToFirstByteMs":152}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Hello, Zoë.","number":1}');
INSERT INTO sennit_keeper.steps VALUES ('15c9ffbae9b811fb771d92fd6d955166', '/agent:Strands Agents#1/model#1', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_cdde9be0d46d4564ab70ad10","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":21}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO sennit_keeper.steps VALUES ('15c9ffbae9b811fb771d92fd6d955166', '/agent:Strands Agents#1/tool:''find_order'':3d44febb95580acd206ff29b0deb1ae1#1', '{"value":{"result":{"toolUseId":"call_cdde9be0d46d4564ab70ad10","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO sennit_keeper.steps VALUES ('15c9ffbae9b811fb771d92fd6d955166', '/agent:Strands Agents#1/model#2', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_f3778502875e4a618120676f","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":13}]},"number":3}');
INSERT INTO sennit_keeper.steps VALUES ('bb0fd2d46d10e472fe0512faf97cc26e', '/step:open#1', '{"value":"opened","signature":"cada8f68f70d65627ae76b051790079f","number":1}');
INSERT INTO sennit_keeper.steps VALUES ('2e6dffebe04237009d48d0aabc8886d3', '/step:first#1', '{"value":"first","signature":"be59500f2dfe13d0d446f619104a643c","number":1}');
INSERT INTO sennit_keeper.steps VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', '/agent:Strands Agents#1/model#1', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_428f48ec972548e4877a7040","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":25}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO sennit_keeper.steps VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', '/agent:Strands Agents#1/tool:''find_order'':f16dbe4b23c444ee24dae92dccfaf634#1', '{"value":{"result":{"toolUseId":"call_428f48ec972548e4877a7040","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO sennit_keeper.steps VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', '/agent:Strands Agents#1/model#2', '{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_84c4905684124856a87353b9","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":14}]},"number":3}');
INSERT INTO sennit_keeper.steps VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', '/agent:Strands Agents#1/tool:''refund'':bd021008dbf6dc158904e5dbc77f4b06#1', '{"value":{"result":{"toolUseId":"call_84c4905684124856a87353b9","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}},"run":3,"number":4}');
INSERT INTO sennit_keeper.steps VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', '/agent:Strands Agents#1/model#3', '{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"It was denied."}]},{"inputTokens":25,"outputTokens":3,"totalTokens":28},{"latencyMs":0,"timeToFirstByteMs":12}]},"text":"\n\nIt was denied.","run":3,"number":5}');
INSERT INTO sennit_keeper.tasks VALUES ('3afcbba9bb556998bdab1b695407f86d', 'local', 'a48869e7591ff6e4602f57ad33125f1c', 'completed', 1798760491.841725, 1798760492.2115324, NULL, false, false, '{"format":2,"began_in_format":2,"id":"3afcbba9bb556998bdab1b695407f86d","caller":{"subject":"local","roles":[],"via":null},"context_id":"a48869e7591ff6e4602f57ad33125f1c","message_id":"50627593cefd67787f15f273f6176a62","fingerprint":"ae91a5cb75626fa6506a3aa46968e25e","question":"hello","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.695143,"approved":false,"asked":{"timeout_s":9999999999.695143,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"hello"}]},{"role":"assistant","content":[{"text":"Hello, Zoë."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"3afcbba9bb556998bdab1b695407f86d","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.331,"turns":[{"started_at":"2026-12-31T23:41:31.841577Z","ended_at":"2026-12-31T23:41:32.211284Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760491.841725,"updated_at":1798760492.2115324,"history_at":1798760491.9414282,"last_event":4,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.tasks VALUES ('2692046c259fadbd88703f9abd33a34a', 'local', 'd0351a886a5ee2bf137f67bb21ff0b0d', 'failed', 1798760492.3550625, 1798760492.3933845, NULL, false, false, '{"format":2,"began_in_format":2,"id":"2692046c259fadbd88703f9abd33a34a","caller":{"subject":"local","roles":[],"via":null},"context_id":"d0351a886a5ee2bf137f67bb21ff0b0d","message_id":"ca9935c2ffa7356534f3cd66e27f3d71","fingerprint":"dd96ecc899bf5f761fa7458fa14699dd","question":"fail","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.721272,"approved":false,"asked":{"timeout_s":9999999999.721272,"max_tokens":500000,"depth":1,"approved":false},"state":"failed","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"2692046c259fadbd88703f9abd33a34a","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.016,"turns":[{"started_at":"2026-12-31T23:41:32.354920Z","ended_at":"2026-12-31T23:41:32.393222Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760492.3550625,"updated_at":1798760492.3933845,"history_at":1798760492.3917742,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":[],"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.tasks VALUES ('15c9ffbae9b811fb771d92fd6d955166', 'local', '1abca56abf30779d3f23922a07c48ba4', 'input-required', 1798760492.5263052, 1798760492.702887, NULL, false, false, '{"format":2,"began_in_format":2,"id":"15c9ffbae9b811fb771d92fd6d955166","caller":{"subject":"local","roles":[],"via":null},"context_id":"1abca56abf30779d3f23922a07c48ba4","message_id":"9b68be4bc9c46bd79bb7edb96776305b","fingerprint":"eb6413e2f6d20756620068d581ab0741","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.723186,"approved":false,"asked":{"timeout_s":9999999999.723186,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_request":{"id":"aa147c0433d968ddb26af5ad3a3d1af7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_since":1798760492.702739,"asks_again":false,"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':0512bf965120bfc2727d0e574b844ff9#1/approval#1","covers":"tool","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"15c9ffbae9b811fb771d92fd6d955166","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.156,"turns":[{"started_at":"2026-12-31T23:41:32.526186Z","ended_at":"2026-12-31T23:41:32.702761Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760492.5263052,"updated_at":1798760492.702887,"history_at":1798760492.5697322,"last_event":5,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.tasks VALUES ('bb0fd2d46d10e472fe0512faf97cc26e', 'local', 'ea3da0ab18030586b95e80361c934fb1', 'input-required', 1798760492.8283482, 1798760492.8901153, NULL, false, false, '{"format":2,"began_in_format":2,"id":"bb0fd2d46d10e472fe0512faf97cc26e","caller":{"subject":"local","roles":[],"via":null},"context_id":"ea3da0ab18030586b95e80361c934fb1","message_id":"b3adfb8ff61550d1c9929ec963b4ae96","fingerprint":"aef8f27cb6dfa05513e5d03931fc5edf","question":"weigh","input":{},"sent_files":["all.bin"],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.72142,"approved":false,"asked":{"timeout_s":9999999999.72142,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_request":{"id":"a08c7e10d677cc5c424419cd82b5f361","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_since":1798760492.8899763,"asks_again":false,"asked_at":{"key":"/question#1","covers":"all","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"bb0fd2d46d10e472fe0512faf97cc26e","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.029,"turns":[{"started_at":"2026-12-31T23:41:32.828209Z","ended_at":"2026-12-31T23:41:32.889986Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760492.8283482,"updated_at":1798760492.8901153,"history_at":1798760492.871405,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.tasks VALUES ('2e6dffebe04237009d48d0aabc8886d3', 'local', 'c7861cfa87b4e59ba07e1032af55167d', 'working', 1798760492.9939044, 1798760493.0769253, 'job-5', false, false, '{"format":2,"began_in_format":2,"id":"2e6dffebe04237009d48d0aabc8886d3","caller":{"subject":"local","roles":[],"via":null},"context_id":"c7861cfa87b4e59ba07e1032af55167d","message_id":"ad7343e1f3ab0d2a56186c8568e320be","fingerprint":"b294ad07031933cc2d65ccead7e94ab2","question":"work","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.727911,"approved":false,"asked":{"timeout_s":9999999999.727911,"max_tokens":500000,"depth":1,"approved":false},"state":"working","agent":"keeper","text":"one two ","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"2e6dffebe04237009d48d0aabc8886d3","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.038,"turns":[{"started_at":"2026-12-31T23:41:32.993798Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760492.9939044,"updated_at":1798760493.0769253,"history_at":1798760493.0479703,"last_event":2,"runner":"job-5","queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
INSERT INTO sennit_keeper.tasks VALUES ('baca237e1f5bd56d0fce26ae49bf3f97', 'local', 'baaacd4b24c4c9da4dac273ded2adc0f', 'completed', 1798760493.1777523, 1798760493.7553596, NULL, false, false, '{"format":2,"began_in_format":2,"id":"baca237e1f5bd56d0fce26ae49bf3f97","caller":{"subject":"local","roles":[],"via":null},"context_id":"baaacd4b24c4c9da4dac273ded2adc0f","message_id":"7c536793a06933bf0cc08e1aadda4d28","fingerprint":"3626e1a2596aecdb8a5214b22e451663","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.69891,"approved":false,"asked":{"timeout_s":9999999999.69891,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Let me see.\n\nIt was denied.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"refund A-1"}]},{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_428f48ec972548e4877a7040","name":"find_order","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_428f48ec972548e4877a7040","status":"success","content":[{"text":"found A-1"}]}}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_84c4905684124856a87353b9","name":"refund","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_84c4905684124856a87353b9","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}}]},{"role":"assistant","content":[{"text":"It was denied."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"open_request":null,"open_since":1798760493.356277,"asks_again":false,"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':bd021008dbf6dc158904e5dbc77f4b06#1/approval#1","covers":"tool","code":""},"error":null,"replies":[{"message_id":"ec3e845a571aa2d1b6b20bd1a0b9cdab","decision":{"request":{"id":"a33ccf81efd686f0a78a680b68dce1f8","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:41:33Z","reason":"too late"},"voucher":"eyJhbGciOiJFZERTQSIsImtpZCI6IjE3OTg3NjA0OTE2MjktMjA4YTBkZmEiLCJ0eXAiOiJKV1QifQ.eyJpc3MiOiJzZW5uaXQ6aHItZ2F0ZXdheSIsImlhdCI6MTc5ODc2MDQ5MywiYXVkIjoic2Vubml0OmRlY2lzaW9uIiwic3ViIjoiYm9zcyIsInJlcXVlc3QiOiJmZGJmZTJiZDc4NjQzMDY0ZDE5N2ZjNDMzNDdmODk4YyIsImRlY2lzaW9uIjoiZGVueSIsInJlYXNvbiI6InRvbyBsYXRlIn0.I1DIjHbgi_gFu_IqoYQ-H9WL-47ujLkNgp79lZen9m46acBtyDJxEtc07hQGqfetLb0czK2MnHiD3x1UdMLHAw","after_event":5,"place":{"key":"/agent:Strands Agents#1/tool:''refund'':bd021008dbf6dc158904e5dbc77f4b06#1/approval#1","covers":"tool","code":""}}],"calls":{},"hop":{"agent":"keeper","task_id":"baca237e1f5bd56d0fce26ae49bf3f97","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.266,"turns":[{"started_at":"2026-12-31T23:41:33.177607Z","ended_at":"2026-12-31T23:41:33.356290Z"},{"started_at":"2026-12-31T23:41:33.546034Z","ended_at":"2026-12-31T23:41:33.755212Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760493.1777523,"updated_at":1798760493.7553596,"history_at":1798760493.2181218,"last_event":9,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}', NULL, NULL, false);
SELECT pg_catalog.setval('sennit_hr_gateway.jobs_id_seq', 1, false);
SELECT pg_catalog.setval('sennit_keeper.jobs_id_seq', 1, false);
ALTER TABLE ONLY sennit_hr_gateway.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY sennit_hr_gateway.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (owner, context_id);
ALTER TABLE ONLY sennit_hr_gateway.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_hr_gateway.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_hr_gateway.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_hr_gateway.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (task_id, "position");
ALTER TABLE ONLY sennit_hr_gateway.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_hr_gateway.parts
    ADD CONSTRAINT parts_pkey PRIMARY KEY (task_id, number);
ALTER TABLE ONLY sennit_hr_gateway.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_hr_gateway.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY sennit_hr_gateway.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_hr_gateway.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_keeper.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);
ALTER TABLE ONLY sennit_keeper.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (owner, context_id);
ALTER TABLE ONLY sennit_keeper.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_keeper.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_keeper.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (task_id, id);
ALTER TABLE ONLY sennit_keeper.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (task_id, "position");
ALTER TABLE ONLY sennit_keeper.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_keeper.parts
    ADD CONSTRAINT parts_pkey PRIMARY KEY (task_id, number);
ALTER TABLE ONLY sennit_keeper.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_keeper.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (task_id, key);
ALTER TABLE ONLY sennit_keeper.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sennit_keeper.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (task_id, id);
CREATE INDEX conversations_by_owner ON sennit_hr_gateway.conversations USING btree (owner, updated_at);
CREATE INDEX decisions_by_approver ON sennit_hr_gateway.decisions USING btree (decided_by, decided_at, id);
CREATE INDEX decisions_by_time ON sennit_hr_gateway.decisions USING btree (decided_at, id);
CREATE INDEX tasks_by_context ON sennit_hr_gateway.tasks USING btree (owner, context_id, created_at);
CREATE INDEX tasks_by_owner ON sennit_hr_gateway.tasks USING btree (owner, updated_at);
CREATE INDEX tasks_by_owner_and_state ON sennit_hr_gateway.tasks USING btree (owner, state, updated_at);
CREATE INDEX tasks_by_state ON sennit_hr_gateway.tasks USING btree (state, updated_at);
CREATE INDEX tasks_owing_cancels ON sennit_hr_gateway.tasks USING btree (owes_cancels);
CREATE INDEX tasks_queued ON sennit_hr_gateway.tasks USING btree (owner, queued_at) WHERE (queued_at IS NOT NULL);
CREATE INDEX conversations_by_owner ON sennit_keeper.conversations USING btree (owner, updated_at);
CREATE INDEX decisions_by_approver ON sennit_keeper.decisions USING btree (decided_by, decided_at, id);
CREATE INDEX decisions_by_time ON sennit_keeper.decisions USING btree (decided_at, id);
CREATE INDEX tasks_by_context ON sennit_keeper.tasks USING btree (owner, context_id, created_at);
CREATE INDEX tasks_by_owner ON sennit_keeper.tasks USING btree (owner, updated_at);
CREATE INDEX tasks_by_owner_and_state ON sennit_keeper.tasks USING btree (owner, state, updated_at);
CREATE INDEX tasks_by_state ON sennit_keeper.tasks USING btree (state, updated_at);
CREATE INDEX tasks_owing_cancels ON sennit_keeper.tasks USING btree (owes_cancels);
CREATE INDEX tasks_queued ON sennit_keeper.tasks USING btree (owner, queued_at) WHERE (queued_at IS NOT NULL);
CREATE TRIGGER task_added AFTER INSERT ON sennit_hr_gateway.tasks FOR EACH ROW EXECUTE FUNCTION sennit_hr_gateway.task_added();
CREATE TRIGGER task_moved AFTER UPDATE ON sennit_hr_gateway.tasks FOR EACH ROW WHEN ((old.state <> new.state)) EXECUTE FUNCTION sennit_hr_gateway.task_moved();
CREATE TRIGGER tasks_deleted AFTER DELETE ON sennit_hr_gateway.tasks REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION sennit_hr_gateway.tasks_deleted();
CREATE TRIGGER task_added AFTER INSERT ON sennit_keeper.tasks FOR EACH ROW EXECUTE FUNCTION sennit_keeper.task_added();
CREATE TRIGGER task_moved AFTER UPDATE ON sennit_keeper.tasks FOR EACH ROW WHEN ((old.state <> new.state)) EXECUTE FUNCTION sennit_keeper.task_moved();
CREATE TRIGGER tasks_deleted AFTER DELETE ON sennit_keeper.tasks REFERENCING OLD TABLE AS deleted FOR EACH STATEMENT EXECUTE FUNCTION sennit_keeper.tasks_deleted();
ALTER TABLE ONLY sennit_hr_gateway.deliveries
    ADD CONSTRAINT deliveries_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.events
    ADD CONSTRAINT events_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.files
    ADD CONSTRAINT files_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.parts
    ADD CONSTRAINT parts_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.steps
    ADD CONSTRAINT steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_hr_gateway.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_hr_gateway.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.deliveries
    ADD CONSTRAINT deliveries_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.events
    ADD CONSTRAINT events_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.files
    ADD CONSTRAINT files_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.parts
    ADD CONSTRAINT parts_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.steps
    ADD CONSTRAINT steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
ALTER TABLE ONLY sennit_keeper.webhooks
    ADD CONSTRAINT webhooks_task_id_fkey FOREIGN KEY (task_id) REFERENCES sennit_keeper.tasks(id) ON DELETE CASCADE;
